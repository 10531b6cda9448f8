# yaml-language-server: $schema=../../../schemas/action.schema.json
title: Read a document as text
description: >-
  Read the text of a file in Google Drive: a Google Doc as Markdown, a spreadsheet's first tab as
  CSV, Slides as plain text, or any text file in UTF-8 or its declared charset. Long text comes in
  parts. For a PDF, an image or an Office file, use `download-file`.
effect: read
keywords: [open, contents, summarise, summarize, notes, what does it say]
memory_mb: 256
connections: [account]

input_schema:
  type: object
  additionalProperties: false
  required: [file_id]
  properties:
    file_id: { $ref: ../schemas/file-id.yaml }
    max_chars:
      type: integer
      minimum: 1
      maximum: 1000000
      default: 50000
      description: The most characters to return.
    offset:
      type: integer
      minimum: 0
      maximum: 100000000
      default: 0
      description: Where to start. To go on, give the previous call's `next_offset`.

output_schema:
  type: object
  required: [name, mime_type, text, next_offset]
  properties:
    name: { type: string }
    mime_type: { type: string, description: "The format of `text`, such as `text/markdown`." }
    text: { type: string }
    next_offset:
      type: [integer, "null"]
      description: The `offset` for the next part, or null if this is the last.

examples:
  - title: A Google Doc
    input: { file_id: example-file }

js: read-file.js
