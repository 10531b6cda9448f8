# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: classifies userRateLimitExceeded as a rate limit
    action: list-labels
    exchanges:
      - request: {method: GET, url: 'https://gmail.googleapis.com/gmail/v1/users/me/labels'}
        reply:
          status: 403
          json: {error: {code: 403, message: User Rate Limit Exceeded, errors: [{reason: userRateLimitExceeded}]}}
    error: {code: upstream_error, cause: rate_limit, status: 403}

  - name: waits an hour for a daily quota
    action: list-labels
    exchanges:
      - request: {method: GET, url: 'https://gmail.googleapis.com/gmail/v1/users/me/labels'}
        reply:
          status: 403
          json: {error: {code: 403, message: Daily Limit Exceeded, errors: [{reason: dailyLimitExceeded}]}}
    error: {code: upstream_error, cause: rate_limit, retry_after_ms: 3600000}

  - name: classifies another 403 as a permission error
    action: list-labels
    exchanges:
      - request: {method: GET, url: 'https://gmail.googleapis.com/gmail/v1/users/me/labels'}
        reply:
          status: 403
          json: {error: {code: 403, message: Insufficient Permission, errors: [{reason: insufficientPermissions}]}}
    error: {code: upstream_error, cause: permission}

  - name: classifies a rate limit in a script
    action: get-message
    input: {message_id: a1, offset: 4, max_chars: 4}
    exchanges:
      - request:
          method: GET
          url: 'https://gmail.googleapis.com/gmail/v1/users/me/messages/a1'
          query: {format: full}
        reply:
          status: 403
          json: {error: {code: 403, message: Rate Limit Exceeded, errors: [{reason: rateLimitExceeded}]}}
    error: {code: upstream_error, message: Rate Limit Exceeded, cause: rate_limit, status: 403}

  - name: reads the reset time from the message
    action: send-message
    now: '2027-01-04T12:00:00Z'
    input: {to: [guest@example.com], subject: Lunch, body: Noon works.}
    exchanges:
      - request: {method: POST, url: 'https://gmail.googleapis.com/gmail/v1/users/me/messages/send'}
        reply:
          status: 429
          json:
            error:
              code: 429
              message: 'User-rate limit exceeded.  Retry after 2027-01-04T12:15:00.000Z (Mail sending)'
              errors: [{reason: rateLimitExceeded}]
    error: {code: upstream_error, cause: rate_limit, retry_after_ms: 900000, effect: none}
