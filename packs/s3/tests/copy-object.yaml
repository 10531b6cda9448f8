# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: copies a version whose key needs escaping
    input:
      source_bucket: example-source
      source_key: old/é?+.txt
      source_version_id: v+1
      bucket: example-bucket
      key: notes/a b.txt
    exchanges:
      - request:
          method: PUT
          url: https://example.com/example-bucket/notes/a%20b.txt
          headers: { x-amz-copy-source: "/example-source/old/%C3%A9%3F%2B.txt?versionId=v%2B1" }
        reply:
          headers: { x-amz-version-id: v2 }
          xml: >-
            <CopyObjectResult><ETag>&#34;e1&#34;</ETag></CopyObjectResult>
    output: { bucket: example-bucket, key: notes/a b.txt, etag: '"e1"', version_id: v2 }

  - name: notices a failure inside a 200
    input:
      source_bucket: example-source
      source_key: old/é?+.txt
      bucket: example-bucket
      key: notes/a b.txt
    exchanges:
      - request:
          method: PUT
          url: https://example.com/example-bucket/notes/a%20b.txt
        reply:
          status: 200
          xml: >-
            <Error><Code>InternalError</Code><Message>It stopped</Message></Error>
    error: { code: upstream_error, message: "InternalError: It stopped", cause: outage, effect: maybe }

  - name: refuses a source that would lead to another bucket
    input:
      source_bucket: example-source
      source_key: ../other/a
      bucket: example-bucket
      key: notes/a b.txt
    error: { code: input_invalid }

  - name: reports no effect for SlowDown inside a 200
    input: {source_bucket: example-source, source_key: a, bucket: example-bucket, key: b}
    exchanges:
      - request: {method: PUT, url: 'https://example.com/example-bucket/b'}
        reply: {xml: <Error><Code>SlowDown</Code><Message>Failed.</Message></Error>}
    error: {code: upstream_error, cause: rate_limit, effect: none}

  - name: reports that the copy may exist after a 200 with no result
    input: {source_bucket: example-source, source_key: a, bucket: example-bucket, key: b}
    exchanges:
      - request: {method: PUT, url: 'https://example.com/example-bucket/b'}
        reply: {text: "\n \n"}
    error: {code: upstream_error, cause: outage, effect: maybe}

  - name: reports that the copy may exist after a truncated 200
    input: {source_bucket: example-source, source_key: a, bucket: example-bucket, key: b}
    exchanges:
      - request: {method: PUT, url: 'https://example.com/example-bucket/b'}
        reply: {xml: '<?xml version="1.0" encoding="UTF-8"?>  '}
    error: {code: upstream_error, effect: maybe}
