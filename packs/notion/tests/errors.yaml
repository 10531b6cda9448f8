# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: classifies 529 as a rate limit
    action: trash-page
    input: {page_id: 00000000-0000-4000-8000-000000000001}
    exchanges:
      - request: {method: PATCH, url: 'https://api.notion.com/v1/pages/00000000-0000-4000-8000-000000000001'}
        reply: {status: 529, headers: {Retry-After: '120'}, json: {code: service_overload, message: Overloaded.}}
    error: {code: upstream_error, cause: rate_limit, retry_after_ms: 120000, effect: none}

  - name: keeps the status and delay of a rate limit in a script
    action: get-page
    input: {page_id: 00000000-0000-4000-8000-000000000001}
    exchanges:
      - request: {method: GET, url: 'https://api.notion.com/v1/pages/00000000-0000-4000-8000-000000000001'}
        reply: {status: 429, headers: {Retry-After: '120'}, json: {code: rate_limited, message: Slow down.}}
    error:
      code: upstream_error
      message: 'rate_limited: Slow down.'
      cause: rate_limit
      status: 429
      retry_after_ms: 120000

  - name: 'classifies a conflict as transient, with no effect'
    action: trash-page
    input: {page_id: 00000000-0000-4000-8000-000000000001}
    exchanges:
      - request: {method: PATCH, url: 'https://api.notion.com/v1/pages/00000000-0000-4000-8000-000000000001'}
        reply: {status: 409, json: {code: conflict_error, message: Conflict occurred while saving.}}
    error: {code: upstream_error, cause: outage, effect: none}

  - name: reports that a write may have been saved despite a 503
    action: trash-page
    input: {page_id: 00000000-0000-4000-8000-000000000001}
    exchanges:
      - request: {method: PATCH, url: 'https://api.notion.com/v1/pages/00000000-0000-4000-8000-000000000001'}
        reply:
          status: 503
          headers: {Retry-After: '5'}
          json: {code: service_unavailable, message: Timed out., additional_data: {committed_resource_id: page-1}}
    error: {code: upstream_error, message: saved as page-1, cause: outage, effect: maybe}
