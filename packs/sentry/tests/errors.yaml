# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: reads the reset time of a rate limit
    action: get-issue
    now: '2027-01-04T12:00:00Z'
    input: {issue_id: WEB-1A, environment: production}
    exchanges:
      - request:
          method: GET
          url: 'https://us.sentry.io/api/0/organizations/example/issues/WEB-1A/'
          query: {environment: production}
        reply: {status: 429, headers: {X-Sentry-Rate-Limit-Reset: '1799064120'}, json: {detail: Too many requests.}}
    error: {code: upstream_error, cause: rate_limit, retry_after_ms: 120000}
