# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: reads a part of a version
    input:
      bucket: example-bucket
      key: notes/a b.txt
      version_id: v1
      encoding: auto
      offset: 4
      max_bytes: 5
      if_match: '"e1"'
    exchanges:
      - request:
          method: GET
          url: https://example.com/example-bucket/notes/a%20b.txt
          query: { versionId: v1 }
          headers: { Range: bytes=4-8, If-Match: '"e1"' }
        reply:
          status: 206
          headers:
            Content-Range: bytes 4-8/20
            Content-Type: text/plain
            ETag: '"e1"'
            x-amz-version-id: v1
          text: hello
    output:
      content: hello
      encoding: text
      size: 20
      next_offset: 9
      content_type: text/plain
      etag: '"e1"'
      version_id: v1

  - name: leaves a character that is cut in two for the next part
    input: { bucket: example-bucket, key: notes/a b.txt, max_bytes: 4 }
    exchanges:
      - request:
          method: GET
          url: https://example.com/example-bucket/notes/a%20b.txt
        reply:
          status: 206
          headers: { Content-Range: bytes 0-3/5, Content-Type: text/plain }
          base64: Y2Fmww==
    output:
      content: caf
      encoding: text
      size: 5
      next_offset: 3
      content_type: text/plain
      etag: null
      version_id: null

  - name: gives base64 for what is not UTF-8
    input: { bucket: example-bucket, key: notes/a b.txt }
    exchanges:
      - request:
          method: GET
          url: https://example.com/example-bucket/notes/a%20b.txt
          headers: { Range: bytes=0-65535 }
        reply:
          status: 206
          headers: { Content-Range: bytes 0-2/3, Content-Type: text/plain }
          base64: //4A
    output:
      content: //4A
      encoding: base64
      size: 3
      next_offset: null
      content_type: text/plain
      etag: null
      version_id: null

  - name: keeps a byte-order mark
    input: { bucket: example-bucket, key: notes/a b.txt }
    exchanges:
      - request:
          method: GET
          url: https://example.com/example-bucket/notes/a%20b.txt
        reply:
          status: 206
          headers: { Content-Range: bytes 0-3/4, Content-Type: text/plain }
          base64: 77u/YQ==
    output:
      content: "\uFEFFa"
      encoding: text
      size: 4
      next_offset: null
      content_type: text/plain
      etag: null
      version_id: null

  - name: gives base64 when asked
    input: { bucket: example-bucket, key: notes/a b.txt, encoding: base64 }
    exchanges:
      - request:
          method: GET
          url: https://example.com/example-bucket/notes/a%20b.txt
        reply:
          status: 206
          headers: { Content-Range: bytes 0-1/2, Content-Type: text/plain }
          text: hi
    output:
      content: aGk=
      encoding: base64
      size: 2
      next_offset: null
      content_type: text/plain
      etag: null
      version_id: null

  - name: cuts the part out if the store ignores the range
    input: { bucket: example-bucket, key: notes/a b.txt, offset: 1, max_bytes: 4 }
    exchanges:
      - request:
          method: GET
          url: https://example.com/example-bucket/notes/a%20b.txt
        reply: { headers: { Content-Type: text/plain }, text: abcdefg }
    output:
      content: bcde
      encoding: text
      size: 7
      next_offset: 5
      content_type: text/plain
      etag: null
      version_id: null

  - name: reads an empty object
    input: { bucket: example-bucket, key: notes/a b.txt }
    exchanges:
      - request:
          method: GET
          url: https://example.com/example-bucket/notes/a%20b.txt
          headers: { Range: bytes=0-65535 }
        reply:
          status: 416
          xml: >-
            <Error><Code>InvalidRange</Code><Message>No such range</Message></Error>
      - request:
          method: GET
          url: https://example.com/example-bucket/notes/a%20b.txt
          headers: { Range: null }
        reply: { headers: { Content-Type: text/plain } }
    output:
      content: ""
      encoding: text
      size: 0
      next_offset: null
      content_type: text/plain
      etag: null
      version_id: null

  - name: reports a missing key
    input: { bucket: example-bucket, key: notes/a b.txt }
    exchanges:
      - request:
          method: GET
          url: https://example.com/example-bucket/notes/a%20b.txt
        reply:
          status: 404
          xml: >-
            <Error><Code>NoSuchKey</Code><Message>No &quot;a b&quot;</Message></Error>
    error: { code: upstream_error, message: 'NoSuchKey: No "a b"' }

  - name: refuses a key that would lead to another bucket
    input: { bucket: example-bucket, key: ../other/a }
    error: { code: input_invalid }

  - name: returns the stored bytes of a gzip object
    input: {bucket: example-bucket, key: a}
    exchanges:
      - request: {method: GET, url: 'https://example.com/example-bucket/a'}
        reply:
          status: 206
          headers: {Content-Type: text/plain, ETag: '"e1"', Content-Range: bytes 0-24/25, Content-Encoding: gzip}
          base64: H4sIAAAAAAACA8tIzcnJBwCGphA2BQAAAA==
    output:
      content: H4sIAAAAAAACA8tIzcnJBwCGphA2BQAAAA==
      encoding: base64
      size: 25
      next_offset: null
      content_type: text/plain
      content_encoding: gzip
      etag: '"e1"'
      version_id: null

  - name: returns a range of a gzip object
    input: {bucket: example-bucket, key: a, max_bytes: 8}
    exchanges:
      - request: {method: GET, url: 'https://example.com/example-bucket/a'}
        reply:
          status: 206
          headers: {Content-Type: text/plain, ETag: '"e1"', Content-Range: bytes 0-7/25, Content-Encoding: gzip}
          base64: H4sIAAAAAAA=
    output:
      content: H4sIAAAAAAA=
      encoding: base64
      size: 25
      next_offset: 8
      content_type: text/plain
      content_encoding: gzip
      etag: '"e1"'
      version_id: null

  - name: does not apply the charset to Brotli bytes
    input: {bucket: example-bucket, key: a}
    exchanges:
      - request: {method: GET, url: 'https://example.com/example-bucket/a'}
        reply:
          status: 206
          headers:
            Content-Type: text/plain; charset=iso-8859-1
            ETag: '"e1"'
            Content-Range: bytes 0-8/9
            Content-Encoding: br
          base64: CwKAaGVsbG8D
    output:
      content: CwKAaGVsbG8D
      encoding: base64
      size: 9
      next_offset: null
      content_type: text/plain; charset=iso-8859-1
      content_encoding: br
      etag: '"e1"'
      version_id: null

  - name: reads an object that is labelled aws-chunked
    input: {bucket: example-bucket, key: a}
    exchanges:
      - request: {method: GET, url: 'https://example.com/example-bucket/a'}
        reply:
          status: 206
          headers: {Content-Type: text/plain, ETag: '"e1"', Content-Range: bytes 0-4/5, Content-Encoding: aws-chunked}
          base64: aGVsbG8=
    output:
      content: hello
      encoding: text
      size: 5
      next_offset: null
      content_type: text/plain
      content_encoding: aws-chunked
      etag: '"e1"'
      version_id: null

  - name: decodes a range in a single-byte charset
    input: {bucket: example-bucket, key: a, max_bytes: 4}
    exchanges:
      - request: {method: GET, url: 'https://example.com/example-bucket/a'}
        reply:
          status: 206
          headers: {Content-Type: text/plain; charset=iso-8859-1, ETag: '"e1"', Content-Range: bytes 0-3/9}
          base64: Y2Fm6Q==
    output:
      content: café
      encoding: text
      size: 9
      next_offset: 4
      content_type: text/plain; charset=iso-8859-1
      etag: '"e1"'
      version_id: null

  - name: decodes a whole object in a multi-byte charset
    input: {bucket: example-bucket, key: a}
    exchanges:
      - request: {method: GET, url: 'https://example.com/example-bucket/a'}
        reply:
          status: 206
          headers: {Content-Type: text/plain; charset=Shift_JIS, ETag: '"e1"', Content-Range: bytes 0-3/4}
          base64: k/qWew==
    output:
      content: 日本
      encoding: text
      size: 4
      next_offset: null
      content_type: text/plain; charset=Shift_JIS
      etag: '"e1"'
      version_id: null

  - name: returns a range in a multi-byte charset as base64
    input: {bucket: example-bucket, key: a, max_bytes: 4}
    exchanges:
      - request: {method: GET, url: 'https://example.com/example-bucket/a'}
        reply:
          status: 206
          headers: {Content-Type: text/plain; charset=Shift_JIS, ETag: '"e1"', Content-Range: bytes 0-3/9}
          base64: k/qWew==
    output:
      content: k/qWew==
      encoding: base64
      size: 9
      next_offset: 4
      content_type: text/plain; charset=Shift_JIS
      etag: '"e1"'
      version_id: null

  - name: returns base64 for bytes that are invalid in the charset
    input: {bucket: example-bucket, key: a}
    exchanges:
      - request: {method: GET, url: 'https://example.com/example-bucket/a'}
        reply:
          status: 206
          headers: {Content-Type: text/plain; charset=Shift_JIS, ETag: '"e1"', Content-Range: bytes 0-1/2}
          base64: YYE=
    output:
      content: YYE=
      encoding: base64
      size: 2
      next_offset: null
      content_type: text/plain; charset=Shift_JIS
      etag: '"e1"'
      version_id: null

  - name: reads an object that is itself an Error document
    input: {bucket: example-bucket, key: a}
    exchanges:
      - request: {method: GET, url: 'https://example.com/example-bucket/a'}
        reply:
          status: 200
          headers: {Content-Type: application/xml, ETag: '"e1"'}
          base64: PEVycm9yPjxDb2RlPlNsb3dEb3duPC9Db2RlPjxNZXNzYWdlPkZhaWxlZC48L01lc3NhZ2U+PC9FcnJvcj4=
    output:
      content: <Error><Code>SlowDown</Code><Message>Failed.</Message></Error>
      encoding: text
      size: 62
      next_offset: null
      content_type: application/xml
      etag: '"e1"'
      version_id: null
