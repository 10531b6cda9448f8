# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: waits for the reset of the exhausted budget
    action: archive-issue
    now: '2027-01-04T12:00:00Z'
    input: {issue: ENG-42}
    exchanges:
      - request: {method: POST, url: 'https://api.linear.app/graphql'}
        reply:
          status: 400
          headers:
            X-RateLimit-Requests-Remaining: '900'
            X-RateLimit-Requests-Reset: '1799067000000'
            X-RateLimit-Complexity-Remaining: '0'
            X-RateLimit-Complexity-Reset: '1799064300000'
          json: {errors: [{message: Rate limit exceeded, extensions: {code: RATELIMITED}}]}
    error: {code: upstream_error, cause: rate_limit, retry_after_ms: 300000, effect: none}

  - name: prefers Retry-After to a reset header
    action: archive-issue
    now: '2027-01-04T12:00:00Z'
    input: {issue: ENG-42}
    exchanges:
      - request: {method: POST, url: 'https://api.linear.app/graphql'}
        reply:
          status: 400
          headers:
            Retry-After: '90'
            X-RateLimit-Requests-Remaining: '0'
            X-RateLimit-Requests-Reset: '1799067000000'
          json: {errors: [{message: Rate limit exceeded, extensions: {code: RATELIMITED}}]}
    error: {code: upstream_error, cause: rate_limit, retry_after_ms: 90000}

  - name: classifies a rate limit with no headers
    action: get-current-user
    exchanges:
      - request: {method: POST, url: 'https://api.linear.app/graphql'}
        reply: {status: 400, json: {errors: [{message: Rate limit exceeded, extensions: {type: ratelimited}}]}}
    error: {code: upstream_error, cause: rate_limit}

  - name: classifies an authentication error
    action: archive-issue
    input: {issue: ENG-42}
    exchanges:
      - request: {method: POST, url: 'https://api.linear.app/graphql'}
        reply:
          status: 400
          json: {errors: [{message: Authentication required, extensions: {type: authentication error}}]}
    error: {code: upstream_error, cause: credential, effect: none}

  - name: classifies a forbidden mutation
    action: archive-issue
    input: {issue: ENG-42}
    exchanges:
      - request: {method: POST, url: 'https://api.linear.app/graphql'}
        reply: {status: 200, json: {errors: [{message: Forbidden, extensions: {type: forbidden}}]}}
    error: {code: upstream_error, cause: permission, effect: none}

  - name: reports that a write may have happened after an internal error
    action: archive-issue
    input: {issue: ENG-42}
    exchanges:
      - request: {method: POST, url: 'https://api.linear.app/graphql'}
        reply: {status: 200, json: {errors: [{message: Internal error, extensions: {type: internal error}}]}}
    error: {code: upstream_error, cause: outage, effect: maybe}

  - name: reports that a write may have happened if only its payload failed
    action: archive-issue
    input: {issue: ENG-42}
    exchanges:
      - request: {method: POST, url: 'https://api.linear.app/graphql'}
        reply:
          status: 200
          json:
            errors: [{message: Forbidden, extensions: {type: forbidden}}]
            data: {issueArchive: {success: true, entity: null}}
    error: {code: upstream_error, effect: maybe}

  - name: classifies invalid input as a request error
    action: archive-issue
    input: {issue: ENG-42}
    exchanges:
      - request: {method: POST, url: 'https://api.linear.app/graphql'}
        reply:
          status: 200
          json: {errors: [{message: Entity not found, extensions: {type: invalid input, code: INPUT_ERROR}}]}
    error: {code: upstream_error, cause: request, effect: none}
