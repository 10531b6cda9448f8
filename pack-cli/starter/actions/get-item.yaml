# yaml-language-server: $schema=../.schemas/action.schema.json
title: Get an item
description: Read one item by its id.
effect: read
connections: [token]

input_schema:
  type: object
  required: [id]
  additionalProperties: false
  properties:
    id: { type: string, description: The item's id. }

output_schema:
  type: object
  required: [id, name]
  properties:
    id: { type: string }
    name: { type: string }

http:
  method: GET
  path: /items/${{ inputs.id }}

result:
  id: ${{ response.body.id }}
  name: ${{ response.body.name }}
