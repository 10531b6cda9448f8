description: A request to the webhook's address.
type: object
required: [body, headers, query]
properties:
  body:
    description: >-
      Parsed JSON, a parsed form or text, as the `Content-Type` says. A `multipart/form-data` body is a form in which
      each file is an object with `filename`, `content_type`, `size` and `base64`. No body is empty text.
  headers:
    type: object
    additionalProperties: { type: string }
    description: By their names in lower case, without `Authorization` and `Cookie`.
  query: { type: object, description: "Each parameter's text, or a list if it repeats." }
