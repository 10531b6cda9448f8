# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: reads part of the plain text, and lists the files
    input: { message_id: a1, offset: 4, max_chars: 4 }
    exchanges:
      - request: &get
          method: GET
          url: https://gmail.googleapis.com/gmail/v1/users/me/messages/a1
          query: { format: full }
        reply:
          json:
            id: a1
            threadId: b1
            labelIds: [INBOX]
            internalDate: "1800000000000"
            payload:
              mimeType: multipart/mixed
              headers:
                - { name: From, value: guest@example.com }
                - { name: To, value: user@example.com }
                - { name: Subject, value: Lunch }
              parts:
                - mimeType: multipart/alternative
                  parts:
                    - { mimeType: text/html, body: { data: PHA-T3RoZXI8L3A- } }
                    - mimeType: text/plain
                      headers: [{ name: Content-Type, value: text/plain; charset=iso-8859-1 }]
                      body: { data: VGhlIGNhZsOpIGF0IG5vb24= }
                - mimeType: application/pdf
                  filename: menu.pdf
                  body: { attachmentId: file-1, size: 900 }
                - { mimeType: text/plain, filename: a.txt, body: { data: U291cA==, size: 4 } }
    output:
      id: a1
      thread_id: b1
      from: guest@example.com
      to: user@example.com
      cc: null
      reply_to: null
      subject: Lunch
      date: "2027-01-15T08:00:00.000Z"
      label_ids: [INBOX]
      text: café
      next_offset: 8
      attachments:
        - { attachment_id: file-1, filename: menu.pdf, mime_type: application/pdf, size: 900 }
        - { attachment_id: null, filename: a.txt, mime_type: text/plain, size: 4, base64: U291cA== }

  - name: fetches a long HTML body and reduces it to text
    input: { message_id: a1 }
    exchanges:
      - request: *get
        reply:
          json:
            id: a1
            threadId: b1
            payload: { mimeType: text/html, filename: "", body: { attachmentId: body-1 } }
      - request:
          method: GET
          url: https://gmail.googleapis.com/gmail/v1/users/me/messages/a1/attachments/body-1
        reply:
          json:
            # A style, a comment, two paragraphs and a link.
            data: PHN0eWxlPnB7fTwvc3R5bGU-PCEtLSB4IC0tPjxwPjEgJmx0OyAyPC9wPjxwPjxhIGhyZWY9Imh0dHBzOi8vZXhhbXBsZS5jb20vP2EmYW1wO2IiPk1lbnU8L2E-PC9wPg==
    output:
      id: a1
      thread_id: b1
      from: null
      to: null
      cc: null
      reply_to: null
      subject: null
      date: null
      label_ids: []
      text: "1 < 2\nMenu (https://example.com/?a&b)"
      next_offset: null
      attachments: []

  - name: reads text that was left in its own charset
    input: { message_id: a1 }
    exchanges:
      - request: *get
        reply:
          json:
            id: a1
            threadId: b1
            payload:
              mimeType: text/plain
              headers: [{ name: Content-Type, value: text/plain; charset="iso-8859-1" }]
              body: { data: Y2Fm6Q }
    output:
      id: a1
      thread_id: b1
      from: null
      to: null
      cc: null
      reply_to: null
      subject: null
      date: null
      label_ids: []
      text: café
      next_offset: null
      attachments: []

  - name: 'decodes ISO-2022-JP, which is also valid UTF-8'
    input: {message_id: a1}
    exchanges:
      - request:
          method: GET
          url: 'https://gmail.googleapis.com/gmail/v1/users/me/messages/a1'
          query: {format: full}
        reply:
          json:
            id: a1
            threadId: b1
            payload:
              mimeType: text/plain
              headers: [{name: Content-Type, value: text/plain; charset=ISO-2022-JP}]
              body: {data: GyRCRnxLXBsoQg==}
    output:
      id: a1
      thread_id: b1
      from: null
      to: null
      cc: null
      reply_to: null
      subject: null
      date: null
      label_ids: []
      text: 日本
      next_offset: null
      attachments: []

  - name: names the charset of invalid bytes
    input: {message_id: a1}
    exchanges:
      - request:
          method: GET
          url: 'https://gmail.googleapis.com/gmail/v1/users/me/messages/a1'
          query: {format: full}
        reply:
          json:
            id: a1
            threadId: b1
            payload:
              mimeType: text/plain
              headers: [{name: Content-Type, value: text/plain; charset=Shift_JIS}]
              body: {data: YYE=}
    error: {code: upstream_error, message: message a1 cannot be decoded as Shift_JIS}

  - name: does not guess an undeclared charset
    input: {message_id: a1}
    exchanges:
      - request:
          method: GET
          url: 'https://gmail.googleapis.com/gmail/v1/users/me/messages/a1'
          query: {format: full}
        reply:
          json:
            id: a1
            threadId: b1
            payload:
              mimeType: text/plain
              headers: [{name: Content-Type, value: text/plain}]
              body: {data: Y2Fm6Q==}
    error: {code: upstream_error, message: cannot be decoded as UTF-8}

  - name: keeps a character reference to a surrogate as written
    input: {message_id: a1}
    exchanges:
      - request:
          method: GET
          url: 'https://gmail.googleapis.com/gmail/v1/users/me/messages/a1'
          query: {format: full}
        reply:
          json:
            id: a1
            threadId: b1
            payload:
              mimeType: text/html
              headers: [{name: Content-Type, value: text/html}]
              body: {data: YSYjNTUzNTc7Yg==}
    output:
      id: a1
      thread_id: b1
      from: null
      to: null
      cc: null
      reply_to: null
      subject: null
      date: null
      label_ids: []
      text: a&#55357;b
      next_offset: null
      attachments: []
