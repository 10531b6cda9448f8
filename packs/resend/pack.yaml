# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: io.b3os/resend
version: 1.0.1
title: Resend
description: >-
  Send and schedule email from your own domain with Resend, check its delivery, read the mail that
  it receives, and manage contacts.
keywords: [email, mail, transactional email, mailing list]

hosts: [{ host: api.resend.com, reason: Every action calls Resend's REST API on this host. }]

connections:
  token:
    title: Resend API key
    description: Actions run in the Resend team that owns the key.
    hosts: [api.resend.com]
    fields:
      token:
        title: API key
        description: >-
          A key from https://resend.com/api-keys, which starts with `re_`. Sending access is enough
          to send email; the other actions need full access.
        secret: true
    auth: { type: header, name: Authorization, value: "Bearer {token}" }

http:
  base_url: https://api.resend.com
  headers: { Accept: application/json }
  error: >-
    ${{ response.body.name + ': ' + response.body.message }}
  errors:
    # A key with only sending access gets 401 from the other endpoints.
    - when: ${{ response.status == 401 && response.body.name == 'restricted_api_key' }}
      cause: permission
    - when: ${{ response.status == 403 && response.body.name in ['invalid_api_key', 'suspended_api_key'] }}
      cause: credential
    # Such as a sender whose domain is not verified.
    - when: ${{ response.status == 403 && response.body.name in ['validation_error', 'invalid_from_address'] }}
      cause: request
    # An earlier request with the same idempotency key is in progress, and may send the email.
    - when: ${{ response.status == 409 && response.body.name == 'concurrent_idempotent_requests' }}
      cause: outage
      effect: maybe
    # The rate-limit headers describe the per-second limit, and not these quotas.
    - when: ${{ response.status == 429 && response.body.name in ['daily_quota_exceeded', 'monthly_quota_exceeded'] }}
      cause: rate_limit
      retry_after_seconds: ${{ 3600 }}
