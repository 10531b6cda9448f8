# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: reads JSON with a bearer token
    connections: { api: { method: bearer } }
    input: { path: "/v1/orders/?page=2", query: { tag: [a b, c&d], open: true }, headers: { X-Version: "2" } }
    exchanges:
      - request:
          method: GET
          url: https://example.com/v1/orders/
          query: { page: "2", tag: [a b, c&d], open: "true" }
          headers: { Authorization: Bearer test-token, X-Version: "2" }
        reply: { headers: { Set-Cookie: session=1 }, json: [{ id: 9007199254740993 }] }
    output:
      status: 200
      headers: { content-type: application/json }
      body: [{ id: 9007199254740993 }]
      body_type: json

  - name: reads text with a key in a header
    connections: { api: { method: header, fields: { name: X-API-Key } } }
    input: { path: / }
    exchanges:
      - request: { method: GET, url: "https://example.com/", headers: { X-API-Key: test-key, Authorization: null } }
        reply: { headers: { Content-Type: application/json }, text: not JSON }
    output: { status: 200, headers: { content-type: application/json }, body: not JSON, body_type: text }

  - name: reads a file with a key in the query
    connections: { api: { method: query, fields: { name: api_key } } }
    input: { path: /logo }
    exchanges:
      - request: { method: GET, url: "https://example.com/logo", query: { api_key: test-key } }
        reply: { headers: { Content-Type: image/png }, base64: /wAB }
    output: { status: 200, headers: { content-type: image/png }, body: /wAB, body_type: base64 }

  - name: reports a refusal of a password
    connections: { api: { method: basic } }
    input: { path: /me }
    exchanges:
      - request:
          method: GET
          url: https://example.com/me
          # example:test-password
          headers: { Authorization: Basic ZXhhbXBsZTp0ZXN0LXBhc3N3b3Jk }
        reply: { status: 401, text: Wrong password }
    error: { code: upstream_error, message: "401: Wrong password" }

  - name: stays on the host for a path that looks like another
    connections: { api: { method: none } }
    input: { path: //example.org/a }
    exchanges:
      - request: { method: GET, url: "https://example.com//example.org/a", headers: { Authorization: null } }
        reply: { status: 204 }
    output: { status: 204, headers: {}, body: null, body_type: empty }

  - name: refuses a whole address
    input: { path: "https://example.org/" }
    error: { code: input_invalid }

  - name: decodes JSON by its declared charset
    connections: {api: {method: bearer}}
    input: {path: /note}
    exchanges:
      - request: {method: GET, url: 'https://example.com/note'}
        reply:
          status: 200
          headers: {Content-Type: application/json; charset=iso-8859-1}
          base64: eyJuYW1lIjoiY2Fm6SJ9
    output:
      status: 200
      headers: {content-type: application/json; charset=iso-8859-1}
      body: {name: café}
      body_type: json

  - name: follows the declared charset when the bytes are also valid UTF-8
    connections: {api: {method: bearer}}
    input: {path: /note}
    exchanges:
      - request: {method: GET, url: 'https://example.com/note'}
        reply: {status: 200, headers: {Content-Type: text/plain; charset=iso-2022-jp}, base64: GyRCRnxLXBsoQg==}
    output: {status: 200, headers: {content-type: text/plain; charset=iso-2022-jp}, body: 日本, body_type: text}

  - name: redacts the token in UTF-16 text
    connections: {api: {method: bearer}}
    input: {path: /note}
    exchanges:
      - request: {method: GET, url: 'https://example.com/note'}
        reply:
          status: 200
          headers: {Content-Type: text/plain; charset=utf-16le}
          base64: YQAgAHQAZQBzAHQALQB0AG8AawBlAG4A
    output: {status: 200, headers: {content-type: text/plain; charset=utf-16le}, body: a REDACTED, body_type: text}

  - name: returns base64 for bytes that are invalid in the charset
    connections: {api: {method: bearer}}
    input: {path: /note}
    exchanges:
      - request: {method: GET, url: 'https://example.com/note'}
        reply: {status: 200, headers: {Content-Type: text/plain; charset=Shift_JIS}, base64: YYE=}
    output: {status: 200, headers: {content-type: text/plain; charset=Shift_JIS}, body: YYE=, body_type: base64}

  - name: keeps the status and delay of an error whose body cannot be decoded
    connections: {api: {method: bearer}}
    input: {path: /note}
    exchanges:
      - request: {method: GET, url: 'https://example.com/note'}
        reply: {status: 429, headers: {Content-Type: text/plain; charset=utf-8, Retry-After: '120'}, base64: Y2Fm6Q==}
    error: {code: upstream_error, message: answered 429, cause: rate_limit, status: 429, retry_after_ms: 120000}
