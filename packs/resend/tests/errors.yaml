# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: classifies a sending-only key as a permission error
    action: get-email
    input: {email_id: 00000000-0000-4000-8000-000000000002}
    exchanges:
      - request: {method: GET, url: 'https://api.resend.com/emails/00000000-0000-4000-8000-000000000002'}
        reply: {status: 401, json: {name: restricted_api_key, message: Failed.}}
    error: {code: upstream_error, cause: permission}

  - name: classifies invalid_api_key as credential
    action: send-email
    input: {from: news@example.com, to: [user@example.org], subject: Your report, text: It is ready.}
    exchanges:
      - request: {method: POST, url: 'https://api.resend.com/emails'}
        reply: {status: 403, json: {name: invalid_api_key, message: Failed.}}
    error: {code: upstream_error, cause: credential, effect: none}

  - name: classifies validation_error as request
    action: send-email
    input: {from: news@example.com, to: [user@example.org], subject: Your report, text: It is ready.}
    exchanges:
      - request: {method: POST, url: 'https://api.resend.com/emails'}
        reply: {status: 403, json: {name: validation_error, message: Failed.}}
    error: {code: upstream_error, cause: request, effect: none}

  - name: classifies concurrent_idempotent_requests as outage
    action: send-email
    input: {from: news@example.com, to: [user@example.org], subject: Your report, text: It is ready.}
    exchanges:
      - request: {method: POST, url: 'https://api.resend.com/emails'}
        reply: {status: 409, json: {name: concurrent_idempotent_requests, message: Failed.}}
    error: {code: upstream_error, cause: outage, effect: maybe}

  - name: classifies daily_quota_exceeded as rate_limit
    action: send-email
    input: {from: news@example.com, to: [user@example.org], subject: Your report, text: It is ready.}
    exchanges:
      - request: {method: POST, url: 'https://api.resend.com/emails'}
        reply: {status: 429, json: {name: daily_quota_exceeded, message: Failed.}}
    error: {code: upstream_error, cause: rate_limit, effect: none, retry_after_ms: 3600000}
