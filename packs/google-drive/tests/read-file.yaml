# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: reads part of a Doc
    input: { file_id: example-file, offset: 2, max_chars: 5 }
    exchanges:
      - request: &inspect
          method: GET
          url: https://www.googleapis.com/drive/v3/files/example-file
          query: { supportsAllDrives: "true", fields: "id,name,mimeType,size,shortcutDetails(targetId)" }
          headers: { Authorization: Bearer test-access_token }
        reply:
          json: { id: example-file, name: Notes, mimeType: application/vnd.google-apps.document }
      - request: &export
          method: GET
          url: https://www.googleapis.com/drive/v3/files/example-file/export
          query: { mimeType: text/markdown }
        reply: { text: "# Café notes" }
    output: { name: Notes, mime_type: text/markdown, text: "Café ", next_offset: 7 }

  - name: leaves a Doc's pictures out
    input: { file_id: example-file }
    exchanges:
      - request: *inspect
        reply:
          json: { id: example-file, name: Notes, mimeType: application/vnd.google-apps.document }
      - request: *export
        reply: { text: "See ![][image1]\n\n[image1]: <data:image/png;base64,AAAA>\n" }
    output: { name: Notes, mime_type: text/markdown, text: "See ![][image1]\n\n", next_offset: null }

  - name: keeps an emoji whole at the end of a part
    input: { file_id: example-file, max_chars: 2 }
    exchanges:
      - request: *inspect
        reply: &text { json: { id: example-file, name: a.txt, mimeType: text/plain, size: "6" } }
      - request: &media
          method: GET
          url: https://www.googleapis.com/drive/v3/files/example-file
          query: { alt: media, supportsAllDrives: "true" }
        reply: { text: a🙂b }
    output: { name: a.txt, mime_type: text/plain, text: a🙂, next_offset: 3 }

  - name: refuses bytes that are not UTF-8
    input: { file_id: example-file }
    exchanges:
      - { request: *inspect, reply: *text }
      - { request: *media, reply: { base64: //79 } }
    error: { code: input_invalid, message: download-file }

  - name: refuses a PDF without fetching it
    input: { file_id: example-file }
    exchanges:
      - request: *inspect
        reply: { json: { id: example-file, name: a.pdf, mimeType: application/pdf } }
    error: { code: input_invalid, message: download-file }

  - name: names a shortcut's target
    input: { file_id: example-file }
    exchanges:
      - request: *inspect
        reply:
          json:
            id: example-file
            name: Notes
            mimeType: application/vnd.google-apps.shortcut
            shortcutDetails: { targetId: other-file }
    error: { code: input_invalid, message: other-file }

  - name: gives Google's message
    input: { file_id: example-file }
    exchanges:
      - request: *inspect
        reply: { status: 404, json: { error: { code: 404, message: No such file. } } }
    error: { code: upstream_error, message: No such file. }

  - name: decodes a file by its declared charset
    input: { file_id: example-file }
    exchanges:
      - request: *inspect
        reply: *text
      - request: *media
        reply: { headers: { Content-Type: text/plain; charset=iso-8859-1 }, base64: Y2Fm6Q== }
    output: { name: a.txt, mime_type: text/plain, text: café, next_offset: null }

  - name: drops a byte-order mark
    input: { file_id: example-file }
    exchanges:
      - request: *inspect
        reply: *text
      - request: *media
        reply: { headers: { Content-Type: text/plain }, base64: 77u/YWJj }
    output: { name: a.txt, mime_type: text/plain, text: abc, next_offset: null }

  - name: names the charset of invalid bytes
    input: { file_id: example-file }
    exchanges:
      - request: *inspect
        reply: *text
      - request: *media
        reply: { headers: { Content-Type: text/plain; charset=Shift_JIS }, base64: YYE= }
    error: { code: input_invalid, message: is not Shift_JIS text }
