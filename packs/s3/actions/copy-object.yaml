# yaml-language-server: $schema=../../../schemas/action.schema.json
title: Copy an object
description: >-
  Copy a file of up to 5 GB to another key or S3 bucket without downloading it, or restore an
  earlier version. It replaces whatever is at the destination, for good unless that bucket keeps
  versions. To move or rename a file, copy it and then use `delete-object`.
effect: irreversible
keywords: [duplicate, move, rename, restore, file, cp]
connections: [store]

input_schema:
  type: object
  required: [source_bucket, source_key, bucket, key]
  additionalProperties: false
  properties:
    source_bucket: { $ref: ../schemas/bucket.yaml, description: The bucket to copy from. }
    source_key: { $ref: ../schemas/key.yaml, description: The key to copy from. }
    source_version_id:
      type: string
      minLength: 1
      description: An earlier version, from `list-object-versions`. The default is the current one.
    bucket:
      $ref: ../schemas/bucket.yaml
      description: The bucket to copy to, which may be the same.
    key: { $ref: ../schemas/key.yaml, description: The copy's whole key. }

output_schema:
  type: object
  required: [bucket, key, etag, version_id]
  properties:
    bucket: { type: string }
    key: { type: string }
    etag: { $ref: ../schemas/etag.yaml }
    version_id: { $ref: ../schemas/version-id.yaml }

examples:
  - title: Archive a report
    input:
      source_bucket: example-bucket
      source_key: summary.csv
      bucket: example-bucket
      key: archive/summary.csv

http:
  method: PUT
  path: /${{ inputs.bucket }}/${{ segments(inputs.key) }}
  headers:
    x-amz-copy-source: >-
      ${{ inputs.source_key.matches('^/*$|(^|/)[.][.]?(/|$)')
        ? refuse('`source_key` cannot be only slashes, or have a `.` or `..` segment')
        : '/' + inputs.source_bucket + '/' + inputs.source_key.split('/').map(segment, escape(segment)).join('/')
          + inputs.?source_version_id.optMap(id, '?versionId=' + escape(id)).orValue('') }}
  response_type: xml
  # S3 sends its 200 before the copy ends, so only the body says whether it succeeded.
  errors:
    - when: ${{ response.status == 200 && response.body.Error.Code == 'SlowDown' }}
      cause: rate_limit
    - when: ${{ response.status == 200 && !has(response.body.CopyObjectResult) }}
      cause: outage

result:
  bucket: ${{ inputs.bucket }}
  key: ${{ inputs.key }}
  etag: ${{ response.body.CopyObjectResult.?ETag.orValue(null) }}
  version_id: ${{ response.headers[?'x-amz-version-id'].orValue(null) }}
