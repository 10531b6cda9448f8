# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: uploads bytes without the token, and shares them in a thread
    input:
      channel: C0123456789
      filename: data.bin
      content: AAH/gA==
      encoding: base64
      title: Sample
      text: Here it is.
      thread_ts: "1735689600.000100"
    exchanges:
      - request:
          method: POST
          url: https://slack.com/api/files.getUploadURLExternal
          headers: { Authorization: Bearer test-token }
          form: { filename: data.bin, length: "4" }
        reply: &address
          json:
            ok: true
            upload_url: https://files.slack.com/upload/v1/example
            file_id: F0123456789
      - request:
          method: POST
          url: https://files.slack.com/upload/v1/example
          headers: { Authorization: null }
          base64: AAH/gA==
        reply: { text: OK }
      - request:
          method: POST
          url: https://slack.com/api/files.completeUploadExternal
          form:
            files: '[{"id":"F0123456789","title":"Sample"}]'
            channel_id: C0123456789
            initial_comment: Here it is.
            thread_ts: "1735689600.000100"
        reply:
          json:
            ok: true
            files: [{ id: F0123456789, permalink: "https://example.slack.com/files/F0123456789" }]
    output: { id: F0123456789, url: "https://example.slack.com/files/F0123456789" }

  - name: counts text in bytes
    input: &note { channel: C0123456789, filename: note.txt, content: café }
    exchanges:
      - request:
          method: POST
          url: https://slack.com/api/files.getUploadURLExternal
          form: { filename: note.txt, length: "5" }
        reply: *address
      - request: { method: POST, url: "https://files.slack.com/upload/v1/example", text: café }
        reply: { text: OK }
      - request:
          method: POST
          url: https://slack.com/api/files.completeUploadExternal
          form: { files: '[{"id":"F0123456789","title":"note.txt"}]', channel_id: C0123456789 }
        reply: { json: { ok: true, files: [{ id: F0123456789 }] } }
    output: { id: F0123456789, url: null }

  - name: shares nothing if the upload fails
    input: *note
    exchanges:
      - request: { method: POST, url: "https://slack.com/api/files.getUploadURLExternal" }
        reply: *address
      - request: { method: POST, url: "https://files.slack.com/upload/v1/example" }
        reply: { status: 500 }
    error: { code: upstream_error, message: status 500, status: 500, cause: outage, effect: none }

  - name: names a missing scope
    input: *note
    exchanges:
      - request: { method: POST, url: "https://slack.com/api/files.getUploadURLExternal" }
        reply: { json: { ok: false, error: missing_scope, needed: "files:write" } }
    error: { code: upstream_error, message: "missing_scope; needs files:write" }

  - name: refuses content that is not base64
    input: { channel: C0123456789, filename: data.bin, content: "not base64!", encoding: base64 }
    error: { code: input_invalid, message: not base64 }

  - name: reports effect none when sharing fails with not_in_channel
    input: *note
    exchanges:
      - request: { method: POST, url: "https://slack.com/api/files.getUploadURLExternal" }
        reply: *address
      - request: { method: POST, url: "https://files.slack.com/upload/v1/example" }
        reply: { text: OK }
      - request: { method: POST, url: "https://slack.com/api/files.completeUploadExternal" }
        reply: { json: { ok: false, error: not_in_channel } }
    error: { code: upstream_error, message: not_in_channel, effect: none }

  - name: reports effect maybe when sharing fails with fatal_error
    input: *note
    exchanges:
      - request: { method: POST, url: "https://slack.com/api/files.getUploadURLExternal" }
        reply: *address
      - request: { method: POST, url: "https://files.slack.com/upload/v1/example" }
        reply: { text: OK }
      - request: { method: POST, url: "https://slack.com/api/files.completeUploadExternal" }
        reply: { json: { ok: false, error: fatal_error } }
    error: { code: upstream_error, message: fatal_error, effect: maybe }

  - name: keeps the status and delay of a rate limit
    input: *note
    exchanges:
      - request: { method: POST, url: "https://slack.com/api/files.getUploadURLExternal" }
        reply: { status: 429, headers: { Retry-After: "120" }, json: { ok: false, error: ratelimited } }
    error: { code: upstream_error, cause: rate_limit, status: 429, retry_after_ms: 120000, effect: none }
