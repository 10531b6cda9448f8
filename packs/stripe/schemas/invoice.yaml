description: An invoice, without its lines.
type: object
required:
  - id
  - number
  - status
  - customer
  - customer_name
  - customer_email
  - subscription
  - total
  - amount_paid
  - amount_remaining
  - currency
  - created_at
  - due_at
  - paid_at
  - next_attempt_at
  - url
  - pdf_url
  - metadata
properties:
  id: { type: string }
  number: { type: [string, "null"], description: Null for a draft. }
  status:
    type: [string, "null"]
    description: "`draft`, `open`, `paid`, `uncollectible` or `void`."
  customer: { type: [string, "null"], description: The customer's id. }
  customer_name: { type: [string, "null"] }
  customer_email: { type: [string, "null"] }
  subscription: { type: [string, "null"] }
  total: { $ref: amount.yaml }
  amount_paid: { $ref: amount.yaml }
  amount_remaining: { $ref: amount.yaml }
  currency: { type: string, description: Such as `usd`. }
  created_at: { type: string, format: date-time }
  due_at:
    type: [string, "null"]
    format: date-time
    description: Null if it is charged automatically.
  paid_at: { type: [string, "null"], format: date-time }
  next_attempt_at:
    type: [string, "null"]
    format: date-time
    description: >-
      Null if no attempt is planned, or if Stripe's Billing automations have not yet scheduled the retry of a
      failed payment.
  url:
    type: [string, "null"]
    description: Where the customer can see and pay it. Null for a draft.
  pdf_url: { type: [string, "null"] }
  metadata: { $ref: metadata.yaml }
