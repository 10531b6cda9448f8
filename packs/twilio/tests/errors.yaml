# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: classifies an unauthorised API key as a permission error
    action: get-message
    connections: {account: {method: auth_token, fields: {account_sid: AC00000000000000000000000000000001}}}
    input: {sid: SM00000000000000000000000000000001}
    exchanges:
      - request:
          method: GET
          url: 'https://api.twilio.com/2010-04-01/Accounts/AC00000000000000000000000000000001/Messages/SM00000000000000000000000000000001.json'
        reply: {status: 401, json: {code: 70051, message: Authorization Error}}
    error: {code: upstream_error, cause: permission}
