# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: io.b3os/sentry
version: 1.0.1
title: Sentry
description: >-
  Search the errors that Sentry has caught, read their stack traces, resolve or assign them, and
  record releases.
keywords: [error tracking, monitoring, exceptions, crashes]

hosts:
  - host: "{region}.sentry.io"
    reason: Sentry serves an organisation's API in the region that stores its data.

connections:
  token:
    title: Sentry token
    description: Actions work in one organisation, within the token's scopes.
    hosts: ["{region}.sentry.io"]
    base_url: "https://{region}.sentry.io/api/0"
    fields:
      organization:
        title: Organisation slug
        description: The first label of your Sentry address, `example-org` in example-org.sentry.io.
        pattern: "^[a-z0-9][a-z0-9_-]*$"
      region:
        title: Region
        description: >-
          Where the organisation's general settings say its data is stored: `us`, or `de` for the
          European Union.
        enum: [us, de]
        default: us
      token:
        title: Token
        description: >-
          A personal token from https://sentry.io/settings/account/api/auth-tokens/, with the scopes
          org:read, project:read and event:read. Add event:write to update issues, and
          project:releases to create releases.
        secret: true
    auth: { type: header, name: Authorization, value: "Bearer {token}" }

http:
  headers:
    Accept: application/json
  # Without a `detail`, the body names the refused fields, and is the message as it stands.
  error: ${{ response.body.?detail.?message.orValue('') }}
  errors:
    - when: >-
        ${{ response.status == 429 && !('retry-after' in response.headers)
          && double(response.headers['x-sentry-rate-limit-reset']) > double(int(now())) }}
      cause: rate_limit
      retry_after_seconds: ${{ double(response.headers['x-sentry-rate-limit-reset']) - double(int(now())) }}
