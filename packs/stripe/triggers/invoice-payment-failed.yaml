# yaml-language-server: $schema=../../../schemas/trigger.schema.json
title: Invoice payment failed
description: >-
  Fires for each failed attempt to pay an invoice, such as a subscription's renewal. The endpoint at Stripe
  must send `invoice.payment_failed`.
type: webhook
connections: [webhook]

input_schema: { type: object, additionalProperties: false }

event_schema:
  type: object
  required: [id, number, amount_due, currency, customer_id, customer_email, attempt_count, next_attempt_at, url, livemode]
  properties:
    id: { type: string, description: What `get-invoice` takes. }
    number: { type: [string, "null"] }
    amount_due: { type: integer, description: In the currency's smallest unit. }
    currency: { type: string }
    customer_id: { type: [string, "null"] }
    customer_email: { type: [string, "null"] }
    attempt_count: { type: integer }
    next_attempt_at:
      type: [string, "null"]
      description: >-
        Null if no retry is planned. Also null for an account that uses Stripe's Billing automations, which set
        the time later, in `invoice.updated`.
    url: { type: [string, "null"], description: Where the customer can pay it. }
    livemode: { type: boolean, description: False in a sandbox. }

webhook:
  signature:
    type: hmac_sha256
    secret: webhook.secret
    header: Stripe-Signature
    prefix: v1=
    before_body: "{timestamp}."
    timestamp: ${{ request.headers['stripe-signature'].split(',').filter(it, it.startsWith('t='))[0].substring(2) }}

filter: ${{ request.body.type == 'invoice.payment_failed' }}
key: ${{ request.body.id }}
event:
  id: ${{ request.body.data.object.id }}
  number: ${{ request.body.data.object.?number.orValue(null) }}
  amount_due: ${{ request.body.data.object.amount_due }}
  currency: ${{ request.body.data.object.currency }}
  customer_id: ${{ request.body.data.object.?customer.orValue(null) }}
  customer_email: ${{ request.body.data.object.?customer_email.orValue(null) }}
  attempt_count: ${{ request.body.data.object.attempt_count }}
  next_attempt_at: >-
    ${{ request.body.data.object.?next_payment_attempt.orValue(null) == null
      ? null : timestamp(request.body.data.object.next_payment_attempt) }}
  url: ${{ request.body.data.object.?hosted_invoice_url.orValue(null) }}
  livemode: ${{ request.body.livemode }}
