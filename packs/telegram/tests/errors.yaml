# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: reads the delay from the body
    action: get-chat
    input: {chat_id: '@example_group'}
    exchanges:
      - request:
          method: GET
          url: 'https://api.telegram.org/bottest-token/getChat'
          query: {chat_id: '@example_group'}
        reply:
          status: 429
          json: {ok: false, description: 'Too Many Requests: retry after 120', parameters: {retry_after: 120}}
    error: {code: upstream_error, cause: rate_limit, retry_after_ms: 120000}

  - name: classifies the 404 of a malformed token
    action: get-chat
    input: {chat_id: '@example_group'}
    exchanges:
      - request:
          method: GET
          url: 'https://api.telegram.org/bottest-token/getChat'
          query: {chat_id: '@example_group'}
        reply: {status: 404, json: {ok: false, description: Not Found}}
    error: {code: upstream_error, message: bot token, cause: credential}
