# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: classifies SlowDown as rate_limit
    action: delete-object
    input: {bucket: example-bucket, key: notes/a b.txt, version_id: v1}
    exchanges:
      - request: {method: DELETE, url: 'https://example.com/example-bucket/notes/a%20b.txt', query: {versionId: v1}}
        reply: {status: 503, xml: <Error><Code>SlowDown</Code><Message>Failed.</Message></Error>}
    error: {code: upstream_error, message: SlowDown, cause: rate_limit, effect: none}

  - name: classifies ExpiredToken as credential
    action: delete-object
    input: {bucket: example-bucket, key: notes/a b.txt, version_id: v1}
    exchanges:
      - request: {method: DELETE, url: 'https://example.com/example-bucket/notes/a%20b.txt', query: {versionId: v1}}
        reply: {status: 400, xml: <Error><Code>ExpiredToken</Code><Message>Failed.</Message></Error>}
    error: {code: upstream_error, message: ExpiredToken, cause: credential, effect: none}

  - name: classifies InvalidAccessKeyId as credential
    action: delete-object
    input: {bucket: example-bucket, key: notes/a b.txt, version_id: v1}
    exchanges:
      - request: {method: DELETE, url: 'https://example.com/example-bucket/notes/a%20b.txt', query: {versionId: v1}}
        reply: {status: 403, xml: <Error><Code>InvalidAccessKeyId</Code><Message>Failed.</Message></Error>}
    error: {code: upstream_error, message: InvalidAccessKeyId, cause: credential, effect: none}

  - name: classifies SignatureDoesNotMatch as credential
    action: delete-object
    input: {bucket: example-bucket, key: notes/a b.txt, version_id: v1}
    exchanges:
      - request: {method: DELETE, url: 'https://example.com/example-bucket/notes/a%20b.txt', query: {versionId: v1}}
        reply: {status: 403, xml: <Error><Code>SignatureDoesNotMatch</Code><Message>Failed.</Message></Error>}
    error: {code: upstream_error, message: SignatureDoesNotMatch, cause: credential, effect: none}

  - name: classifies AccessDenied as permission
    action: delete-object
    input: {bucket: example-bucket, key: notes/a b.txt, version_id: v1}
    exchanges:
      - request: {method: DELETE, url: 'https://example.com/example-bucket/notes/a%20b.txt', query: {versionId: v1}}
        reply: {status: 403, xml: <Error><Code>AccessDenied</Code><Message>Failed.</Message></Error>}
    error: {code: upstream_error, message: AccessDenied, cause: permission, effect: none}

  - name: classifies RequestTimeout as outage
    action: delete-object
    input: {bucket: example-bucket, key: notes/a b.txt, version_id: v1}
    exchanges:
      - request: {method: DELETE, url: 'https://example.com/example-bucket/notes/a%20b.txt', query: {versionId: v1}}
        reply: {status: 400, xml: <Error><Code>RequestTimeout</Code><Message>Failed.</Message></Error>}
    error: {code: upstream_error, message: RequestTimeout, cause: outage, effect: none}

  - name: fails on an Error document inside a 200
    action: list-buckets
    input: {prefix: example, limit: 1, cursor: page2}
    exchanges:
      - request:
          method: GET
          url: 'https://example.com/'
          query: {prefix: example, max-buckets: '1', continuation-token: page2}
        reply: {status: 200, xml: <Error><Code>InternalError</Code><Message>Failed.</Message></Error>}
    error: {code: upstream_error, message: InternalError, cause: outage}

  - name: classifies an expired session token in a script
    action: get-object
    input:
      bucket: example-bucket
      key: notes/a b.txt
      version_id: v1
      encoding: auto
      offset: 4
      max_bytes: 5
      if_match: '"e1"'
    exchanges:
      - request: {method: GET, url: 'https://example.com/example-bucket/notes/a%20b.txt', query: {versionId: v1}}
        reply: {status: 400, xml: <Error><Code>ExpiredToken</Code><Message>Failed.</Message></Error>}
    error: {code: upstream_error, cause: credential, status: 400}
