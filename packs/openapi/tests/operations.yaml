# yaml-language-server: $schema=../../../schemas/test.schema.json
# One file for all the actions, so that they share the descriptions.
cases:
  - name: searches, and gives a page
    action: list-operations
    connections: { api: { method: bearer } }
    input: { query: Order, limit: 1, offset: 1 }
    exchanges:
      - &shop
        request: &fetch { method: GET, url: "https://example.com/openapi.json" }
        reply:
          json:
            openapi: 3.1.0
            info: { title: Shop, version: "1" }
            servers:
              - url: https://staging.example.org/beta
              - { url: "/{version}/", variables: { version: { default: v1 } } }
            paths:
              /orders/{id}:
                parameters: [{ $ref: "#/components/parameters/id" }]
                get:
                  operationId: getOrder
                  parameters:
                    - { name: id, in: query }
                    - { name: tag, in: query }
                    - { name: fields, in: query, explode: false }
                    - { name: filter, in: query, style: deepObject }
                    - { name: X-Trace, in: header }
                    - { name: theme, in: cookie }
                put:
                  operationId: putOrder
                  summary: Replace an order
                  tags: [orders]
                  requestBody:
                    required: true
                    content:
                      application/xml: {}
                      application/json: { schema: &order { $ref: "#/components/schemas/Order" } }
                  responses: { "204": { description: Done } }
                delete: {}
              /uploads:
                post: { servers: [{ url: "https://files.example.org" }] }
            components:
              parameters:
                id: { name: id, in: path, schema: { type: string } }
              schemas:
                Order: &schema { properties: { parent: *order, item: { $ref: items.json } } }
    output:
      title: Shop
      operations:
        - operation: putOrder
          method: PUT
          path: /orders/{id}
          summary: Replace an order
          tags: [orders]
          deprecated: false
          call_with: call-write-operation
      total: 3
      next_offset: 2

  - name: says when the description is not JSON
    action: list-operations
    input: {}
    exchanges: [{ request: *fetch, reply: { text: "openapi: 3.0.0" } }]
    error: { code: upstream_error, message: not an OpenAPI description in JSON }

  - name: describes an operation with a recursive schema
    action: describe-operation
    input: { operation: putOrder }
    exchanges: [*shop]
    output:
      operation: putOrder
      method: PUT
      path: /orders/{id}
      summary: Replace an order
      tags: [orders]
      deprecated: false
      call_with: call-write-operation
      description: ""
      parameters: [{ name: id, in: path, required: true, description: "", schema: { type: string } }]
      body: { content_type: application/json, required: true, schema: *order }
      responses: [{ status: "204", description: Done, schema: null }]
      definitions: { "#/components/schemas/Order": *schema }
      omitted: [items.json]

  - name: describes a schema
    action: describe-schema
    input: { ref: "#/components/parameters/id/schema" }
    exchanges: [*shop]
    output: { schema: { type: string }, definitions: {}, omitted: [] }

  - name: writes each parameter in its style
    action: call-read-operation
    connections: { api: { method: bearer } }
    input:
      operation: getOrder
      parameters:
        path.id: a/b?
        query.id: 7
        tag: [x, y&z]
        fields: [id, item]
        filter: { price: { max: 5 } }
        X-Trace: "1"
        theme: a; b
    exchanges:
      - *shop
      - request:
          method: GET
          url: https://example.com/v1/orders/a%2Fb%3F
          query: { id: "7", tag: [x, y&z], fields: "id,item", "filter[price][max]": "5" }
          headers: { Authorization: Bearer test-token, X-Trace: "1", Cookie: theme=a%3B%20b }
        reply: { json: { id: 7 } }
    output: { status: 200, headers: { content-type: application/json }, body: { id: 7 }, body_type: json }

  - name: refuses a write as a read
    action: call-read-operation
    input: { operation: "DELETE /orders/{id}", parameters: { id: 7 } }
    exchanges: [*shop]
    error: { code: input_invalid, message: use call-write-operation }

  - name: names the parameters when one is unknown
    action: call-read-operation
    input: { operation: getOrder, parameters: { id: 7 } }
    exchanges: [*shop]
    error: { code: input_invalid, message: "there are: path.id, query.id" }

  - name: sends JSON under the connection's base path
    action: call-write-operation
    connections: { api: { method: none, fields: { base_path: /shop/ } } }
    input: { operation: putOrder, parameters: { id: 7 }, body: { item: bolt } }
    exchanges:
      - *shop
      - request: { method: PUT, url: "https://example.com/shop/orders/7", json: { item: bolt } }
        reply: { status: 204 }
    output: &nothing { status: 204, headers: {}, body: null, body_type: empty }

  - name: sends a Swagger form, and leaves the key to the connection
    action: call-write-operation
    connections: { api: { method: header, fields: { name: X-Key } } }
    input: { operation: POST /notes, parameters: { ids: [1, 2] }, body: { text: a&b } }
    exchanges:
      - request: *fetch
        reply:
          json:
            swagger: "2.0"
            basePath: /api
            paths:
              /notes:
                post:
                  parameters:
                    - { name: x-key, in: header, required: true, type: string }
                    - { name: ids, in: query, type: array, collectionFormat: pipes }
                    - { name: text, in: formData, type: string }
      - request:
          method: POST
          url: https://example.com/api/notes
          query: { ids: 1|2 }
          headers: { X-Key: test-key }
          form: { text: a&b }
        reply: { status: 204 }
    output: *nothing

  - name: refuses a value that would leave the path
    action: call-write-operation
    input: { operation: "DELETE /orders/{id}", parameters: { id: .. } }
    exchanges: [*shop]
    error: { code: input_invalid, message: cannot be }

  - name: refuses an empty path value
    action: call-write-operation
    input: { operation: "DELETE /orders/{id}", parameters: { id: "" } }
    exchanges: [*shop]
    error: { code: input_invalid, message: no value }

  - name: asks for a required body
    action: call-write-operation
    input: { operation: putOrder, parameters: { id: 7 } }
    exchanges: [*shop]
    error: { code: input_invalid, message: needs a `body` }

  - name: refuses an operation of another host
    action: call-write-operation
    input: { operation: POST /uploads }
    exchanges: [*shop]
    error: { code: input_invalid, message: served by files.example.org }

  - name: decodes a response by its declared charset
    action: call-write-operation
    input: { operation: "DELETE /orders/{id}", parameters: { id: 7 } }
    exchanges:
      - *shop
      - request: { method: DELETE, url: "https://example.com/v1/orders/7" }
        reply: { headers: { Content-Type: text/plain; charset=iso-8859-1 }, base64: Y2Fm6Q== }
    output: { status: 200, headers: { content-type: text/plain; charset=iso-8859-1 }, body: café, body_type: text }

  - name: names the charset of a description with invalid bytes
    action: list-operations
    exchanges:
      - request: *fetch
        reply: { headers: { Content-Type: application/json; charset=Shift_JIS }, base64: IoEi }
    error: { code: upstream_error, message: Shift_JIS }
