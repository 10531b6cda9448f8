# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: classifies fatal_error as outage
    action: send-message
    input: {channel: C0123456789, text: Version 2.4 is live.}
    exchanges:
      - request: {method: POST, url: 'https://slack.com/api/chat.postMessage'}
        reply: {status: 200, json: {ok: false, error: fatal_error}}
    error: {code: upstream_error, message: fatal_error, cause: outage, effect: maybe}

  - name: classifies internal_error as outage
    action: send-message
    input: {channel: C0123456789, text: Version 2.4 is live.}
    exchanges:
      - request: {method: POST, url: 'https://slack.com/api/chat.postMessage'}
        reply: {status: 200, json: {ok: false, error: internal_error}}
    error: {code: upstream_error, message: internal_error, cause: outage, effect: maybe}

  - name: classifies ratelimited as rate_limit
    action: send-message
    input: {channel: C0123456789, text: Version 2.4 is live.}
    exchanges:
      - request: {method: POST, url: 'https://slack.com/api/chat.postMessage'}
        reply: {status: 200, json: {ok: false, error: ratelimited}}
    error: {code: upstream_error, message: ratelimited, cause: rate_limit, effect: none}

  - name: classifies token_revoked as credential
    action: send-message
    input: {channel: C0123456789, text: Version 2.4 is live.}
    exchanges:
      - request: {method: POST, url: 'https://slack.com/api/chat.postMessage'}
        reply: {status: 200, json: {ok: false, error: token_revoked}}
    error: {code: upstream_error, message: token_revoked, cause: credential, effect: none}

  - name: classifies missing_scope as permission
    action: send-message
    input: {channel: C0123456789, text: Version 2.4 is live.}
    exchanges:
      - request: {method: POST, url: 'https://slack.com/api/chat.postMessage'}
        reply: {status: 200, json: {ok: false, error: missing_scope}}
    error: {code: upstream_error, message: missing_scope, cause: permission, effect: none}

  - name: classifies channel_not_found as request
    action: send-message
    input: {channel: C0123456789, text: Version 2.4 is live.}
    exchanges:
      - request: {method: POST, url: 'https://slack.com/api/chat.postMessage'}
        reply: {status: 200, json: {ok: false, error: channel_not_found}}
    error: {code: upstream_error, message: channel_not_found, cause: request, effect: none}

  - name: classifies an outage under an action's own success rule
    action: add-reaction
    input: {channel: C0123456789, ts: '1735689600.000100', name: thumbsup}
    exchanges:
      - request: {method: POST, url: 'https://slack.com/api/reactions.add'}
        reply: {status: 200, json: {ok: false, error: service_unavailable}}
    error: {code: upstream_error, cause: outage, effect: maybe}
