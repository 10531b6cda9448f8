# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: classifies userRateLimitExceeded as a rate limit
    action: get-spreadsheet
    input: {spreadsheet_id: example-book}
    exchanges:
      - request:
          method: GET
          url: 'https://sheets.googleapis.com/v4/spreadsheets/example-book'
          query: {fields: 'spreadsheetId,spreadsheetUrl,properties(title,timeZone),sheets(properties)'}
        reply:
          status: 403
          json: {error: {code: 403, message: User Rate Limit Exceeded, errors: [{reason: userRateLimitExceeded}]}}
    error: {code: upstream_error, cause: rate_limit, status: 403}

  - name: waits an hour for a daily quota
    action: get-spreadsheet
    input: {spreadsheet_id: example-book}
    exchanges:
      - request:
          method: GET
          url: 'https://sheets.googleapis.com/v4/spreadsheets/example-book'
          query: {fields: 'spreadsheetId,spreadsheetUrl,properties(title,timeZone),sheets(properties)'}
        reply:
          status: 403
          json: {error: {code: 403, message: Daily Limit Exceeded, errors: [{reason: dailyLimitExceeded}]}}
    error: {code: upstream_error, cause: rate_limit, retry_after_ms: 3600000}

  - name: classifies another 403 as a permission error
    action: get-spreadsheet
    input: {spreadsheet_id: example-book}
    exchanges:
      - request:
          method: GET
          url: 'https://sheets.googleapis.com/v4/spreadsheets/example-book'
          query: {fields: 'spreadsheetId,spreadsheetUrl,properties(title,timeZone),sheets(properties)'}
        reply:
          status: 403
          json: {error: {code: 403, message: Insufficient Permission, errors: [{reason: insufficientPermissions}]}}
    error: {code: upstream_error, cause: permission}

  - name: reads the reason from details
    action: get-spreadsheet
    input: {spreadsheet_id: example-book}
    exchanges:
      - request:
          method: GET
          url: 'https://sheets.googleapis.com/v4/spreadsheets/example-book'
          query: {fields: 'spreadsheetId,spreadsheetUrl,properties(title,timeZone),sheets(properties)'}
        reply:
          status: 403
          json: {error: {message: Quota exceeded, details: [{links: []}, {reason: RATE_LIMIT_EXCEEDED}]}}
    error: {code: upstream_error, cause: rate_limit}
