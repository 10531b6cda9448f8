# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: reads the reset time of a primary rate limit
    action: get-repository
    now: '2027-01-04T12:00:00Z'
    input: {owner: example-org, repo: website}
    exchanges:
      - request: {method: GET, url: 'https://api.github.com/repos/example-org/website'}
        reply:
          status: 403
          headers: {X-RateLimit-Remaining: '0', X-RateLimit-Reset: '1799064900'}
          json: {message: API rate limit exceeded for user ID 1.}
    error: {code: upstream_error, cause: rate_limit, retry_after_ms: 900000}

  - name: reads Retry-After of a secondary rate limit
    action: create-issue
    input: {owner: example-org, repo: website, title: Sign-in fails}
    exchanges:
      - request: {method: POST, url: 'https://api.github.com/repos/example-org/website/issues'}
        reply: {status: 403, headers: {Retry-After: '90'}, json: {message: You have exceeded a secondary rate limit.}}
    error: {code: upstream_error, cause: rate_limit, retry_after_ms: 90000, effect: none}

  - name: waits a minute for a secondary rate limit with no delay header
    action: create-issue
    input: {owner: example-org, repo: website, title: Sign-in fails}
    exchanges:
      - request: {method: POST, url: 'https://api.github.com/repos/example-org/website/issues'}
        reply:
          status: 403
          headers: {X-RateLimit-Remaining: '4000'}
          json: {message: You have exceeded a secondary rate limit.}
    error: {code: upstream_error, cause: rate_limit, retry_after_ms: 60000, effect: none}

  - name: classifies content created too quickly as a rate limit
    action: create-issue
    input: {owner: example-org, repo: website, title: Sign-in fails}
    exchanges:
      - request: {method: POST, url: 'https://api.github.com/repos/example-org/website/issues'}
        reply:
          status: 422
          json: {message: Validation Failed, errors: [{code: custom, message: was submitted too quickly}]}
    error: {code: upstream_error, cause: rate_limit, effect: none}

  - name: classifies another 403 as a permission error
    action: create-issue
    input: {owner: example-org, repo: website, title: Sign-in fails}
    exchanges:
      - request: {method: POST, url: 'https://api.github.com/repos/example-org/website/issues'}
        reply: {status: 403, json: {message: Resource not accessible by personal access token}}
    error: {code: upstream_error, cause: permission, effect: none}
