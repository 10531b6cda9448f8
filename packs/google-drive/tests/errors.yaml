# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: classifies userRateLimitExceeded as a rate limit
    action: get-file
    input: {file_id: example-file}
    exchanges:
      - request:
          method: GET
          url: 'https://www.googleapis.com/drive/v3/files/example-file'
          query:
            supportsAllDrives: 'true'
            fields: 'id,name,mimeType,webViewLink,parents,size,modifiedTime,owners(emailAddress),description,starred,trashed,shortcutDetails(targetId),permissions(type,role,emailAddress,domain)'
        reply:
          status: 403
          json: {error: {code: 403, message: User Rate Limit Exceeded, errors: [{reason: userRateLimitExceeded}]}}
    error: {code: upstream_error, cause: rate_limit, status: 403}

  - name: waits an hour for a daily quota
    action: get-file
    input: {file_id: example-file}
    exchanges:
      - request:
          method: GET
          url: 'https://www.googleapis.com/drive/v3/files/example-file'
          query:
            supportsAllDrives: 'true'
            fields: 'id,name,mimeType,webViewLink,parents,size,modifiedTime,owners(emailAddress),description,starred,trashed,shortcutDetails(targetId),permissions(type,role,emailAddress,domain)'
        reply:
          status: 403
          json: {error: {code: 403, message: Daily Limit Exceeded, errors: [{reason: dailyLimitExceeded}]}}
    error: {code: upstream_error, cause: rate_limit, retry_after_ms: 3600000}

  - name: classifies another 403 as a permission error
    action: get-file
    input: {file_id: example-file}
    exchanges:
      - request:
          method: GET
          url: 'https://www.googleapis.com/drive/v3/files/example-file'
          query:
            supportsAllDrives: 'true'
            fields: 'id,name,mimeType,webViewLink,parents,size,modifiedTime,owners(emailAddress),description,starred,trashed,shortcutDetails(targetId),permissions(type,role,emailAddress,domain)'
        reply:
          status: 403
          json: {error: {code: 403, message: Insufficient Permission, errors: [{reason: insufficientPermissions}]}}
    error: {code: upstream_error, cause: permission}

  - name: classifies a rate limit in a script
    action: download-file
    input: {file_id: example-file, export_as: pdf}
    exchanges:
      - request:
          method: GET
          url: 'https://www.googleapis.com/drive/v3/files/example-file'
          query: {supportsAllDrives: 'true', fields: 'id,name,mimeType,size,shortcutDetails(targetId)'}
        reply:
          status: 403
          json: {error: {code: 403, message: Rate Limit Exceeded, errors: [{reason: rateLimitExceeded}]}}
    error: {code: upstream_error, message: Rate Limit Exceeded, cause: rate_limit, status: 403}
