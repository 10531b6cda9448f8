# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: io.b3os/stripe
version: 1.0.1
title: Stripe
description: >-
  Read a Stripe account's balance, customers, payments, invoices, subscriptions, prices, refunds,
  payouts and disputes. It changes nothing and moves no money.
keywords: [payments, billing, finance, ecommerce]

hosts: [{ host: api.stripe.com, reason: Every action reads from Stripe's API on this host. }]

connections:
  key:
    title: Stripe API key
    description: The key decides the account, and whether its data is live or from a sandbox.
    hosts: [api.stripe.com]
    fields:
      api_key:
        title: Restricted key
        description: >-
          Create one with only Read permissions at https://dashboard.stripe.com/apikeys. It starts
          with `rk_`. A publishable key (`pk_`) does not work.
        secret: true
    auth: { type: header, name: Authorization, value: "Bearer {api_key}" }
  webhook:
    title: Webhook signing secret
    description: Checks that a delivery is from Stripe. It is sent nowhere.
    hosts: []
    fields:
      secret:
        title: Signing secret
        description: On the endpoint's page at https://dashboard.stripe.com/webhooks. It starts with `whsec_`.
        secret: true
    auth: { type: none }

http:
  base_url: https://api.stripe.com/v1
  headers:
    Accept: application/json
    # Without this, replies take the shape of the account's own default version.
    Stripe-Version: 2026-07-29.dahlia
  error: >-
    ${{ response.body.?error.?message.orValue('')
      + response.body.?error.?code.optMap(code, format(' ({0})', code)).orValue('') }}
