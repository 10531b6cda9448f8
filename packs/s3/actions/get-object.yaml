# yaml-language-server: $schema=../../../schemas/action.schema.json
title: Read an object
description: >-
  Download a file from an S3 bucket, as text if it is valid in its declared charset (by default
  UTF-8) and otherwise as base64. Nothing is decompressed. A large file comes in parts: go on from
  `next_offset` until it is null. To learn only its size or whether it exists, use
  `get-object-metadata`.
effect: read
keywords: [download, fetch, open, file, contents, cat]
connections: [store]

input_schema:
  type: object
  required: [bucket, key]
  additionalProperties: false
  properties:
    bucket: { $ref: ../schemas/bucket.yaml }
    key: { $ref: ../schemas/key.yaml }
    version_id:
      type: string
      minLength: 1
      description: An earlier version, from `list-object-versions`. The default is the current one.
    encoding:
      type: string
      enum: [auto, base64]
      default: auto
      description: >-
        `auto` gives text where it can, and chooses again for each part. `base64` gives the bytes
        whatever they are.
    offset:
      type: integer
      minimum: 0
      maximum: 9007199254740991
      default: 0
      description: The byte to start at.
    max_bytes:
      type: integer
      minimum: 4
      maximum: 4194304
      default: 65536
      description: The most bytes to read.
    if_match:
      type: string
      minLength: 1
      description: The first part's `etag`, so that a later part fails if the file has changed.

output_schema:
  type: object
  required: [content, encoding, size, next_offset, content_type, etag, version_id]
  properties:
    content: { type: string }
    encoding: { type: string, enum: [text, base64], description: How `content` is written. }
    size: { type: integer, description: The whole object's size in bytes. }
    next_offset:
      type: [integer, "null"]
      description: The `offset` of the next part, or null at the end.
    content_type: { type: [string, "null"] }
    content_encoding:
      type: string
      description: The object's `Content-Encoding`, such as `gzip`, if it has one. `content` is not decoded by it.
    etag: { $ref: ../schemas/etag.yaml }
    version_id: { $ref: ../schemas/version-id.yaml }

examples:
  - title: Read a report
    input: { bucket: example-bucket, key: reports/summary.csv }

js: get-object.js
