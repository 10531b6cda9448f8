# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: parses JSON, and takes the key from its header
    delivery:
      headers: {Idempotency-Key: order-7}
      query: source=shop&tag=a&tag=b
      json: {order: 7}
    output:
      status: 202
      events:
        - key: order-7
          event:
            body: {order: 7}
            headers: {idempotency-key: order-7, content-type: application/json}
            query: {source: shop, tag: [a, b]}

  - name: parses a form, which has no key
    delivery:
      headers: {Content-Type: application/x-www-form-urlencoded}
      text: note=two+words
    output:
      status: 202
      events:
        - key: null
          event:
            body: {note: two words}
            headers: {content-type: application/x-www-form-urlencoded}
            query: {}

  - name: keeps text, and leaves credentials out
    delivery:
      headers: {Authorization: Bearer test-token, Cookie: a=b}
      text: backup done
    output:
      status: 202
      events:
        - key: null
          event: {body: backup done, headers: {}, query: {}}

  - name: refuses broken JSON
    delivery:
      headers: {Content-Type: application/json}
      text: '{"order":'
    error: {code: request_invalid}

  - name: 'parses a multipart body, and keeps the bytes of its file'
    delivery:
      headers: {Content-Type: multipart/form-data; boundary=b, Idempotency-Key: k1}
      base64: LS1iDQpDb250ZW50LURpc3Bvc2l0aW9uOiBmb3JtLWRhdGE7IG5hbWU9InRpdGxlIg0KDQpTY2FuDQotLWINCkNvbnRlbnQtRGlzcG9zaXRpb246IGZvcm0tZGF0YTsgbmFtZT0iZmlsZSI7IGZpbGVuYW1lPSJhLmJpbiINCkNvbnRlbnQtVHlwZTogYXBwbGljYXRpb24vb2N0ZXQtc3RyZWFtDQoNCgD/gA0KLS1iLS0NCg==
    output:
      status: 202
      events:
        - key: k1
          event:
            body:
              title: Scan
              file: {filename: a.bin, content_type: application/octet-stream, size: 3, base64: AP+A}
            headers: {content-type: multipart/form-data; boundary=b, idempotency-key: k1}
            query: {}
