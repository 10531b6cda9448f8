# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: keeps the status and delay of a rate limit in a script
    action: list-stories
    input: {list: show, limit: 2, offset: 1}
    exchanges:
      - request: {method: GET, url: 'https://hacker-news.firebaseio.com/v0/showstories.json'}
        reply: {status: 429, headers: {Retry-After: '120'}}
    error: {code: upstream_error, cause: rate_limit, status: 429, retry_after_ms: 120000}
