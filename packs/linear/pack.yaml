# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: io.b3os/linear
version: 1.0.1
title: Linear
description: >-
  Find, create, update, link and comment on issues in a Linear workspace, follow its projects and
  cycles, and look up its teams, people, statuses and labels.
keywords: [issue tracker, tickets, tasks, project management]

hosts:
  - host: api.linear.app
    reason: Every action calls the GraphQL API on this host, which also issues OAuth tokens.
  - host: linear.app
    reason: With OAuth, a person approves access on a page of this host. No action calls it.

connections:
  account:
    title: Linear account
    description: Actions run as one person, in one workspace.
    hosts: [api.linear.app, linear.app]
    methods:
      token:
        title: Personal API key
        fields:
          token:
            title: API key
            description: >-
              In Linear, open Settings, then Security & access, and create a personal API key. It
              starts with `lin_api_`.
            secret: true
        # Linear takes a personal key with no `Bearer` before it.
        auth: { type: header, name: Authorization, value: "{token}" }
      oauth2:
        title: Your own OAuth application
        fields:
          client_id:
            title: Client ID
            description: >-
              Of an application made at https://linear.app/settings/api/applications/new, with the
              node's redirect address as a callback URL.
          client_secret:
            title: Client secret
            description: Shown beside the application's client ID.
            secret: true
        auth:
          type: oauth2
          grant: authorization_code
          authorize_url: https://linear.app/oauth/authorize
          token_url: https://api.linear.app/oauth/token
          # Linear always grants `read` too. Naming both would take a comma between them.
          scopes: [write]
  webhook:
    title: Webhook signing secret
    description: Checks that a delivery is from Linear. It is sent nowhere.
    hosts: []
    fields:
      secret:
        title: Signing secret
        description: On the webhook's page in Linear, under Settings, API.
        secret: true
    auth: { type: none }

http:
  base_url: https://api.linear.app
  headers:
    Accept: application/json
  # A failure can come with status 200: as `errors`, or as a mutation's `success: false`.
  success: >-
    ${{ response.status == 200 && !has(response.body.errors) && has(response.body.data)
      && response.body.data.all(field, response.body.data[field].?success.orValue(true)) }}
  error: >-
    ${{ response.body.?errors.orValue([]).map(error,
      error.?extensions.?userPresentableMessage.orValue(error.message)).join('; ') }}
  errors:
    # The mutation succeeded, and resolving a field of its payload failed.
    - when: >-
        ${{ has(response.body.errors)
          && response.body.data.exists(field, response.body.data[field].?success.orValue(false)) }}
      cause: outage
    # Linear answers 400. Each of its three budgets has a reset header, in Unix milliseconds.
    - when: >-
        ${{ response.status == 429 || response.body.errors.exists(error,
          error.extensions.?code.orValue('') == 'RATELIMITED' || error.extensions.type == 'ratelimited') }}
      cause: rate_limit
      retry_after_seconds: >-
        ${{ ['x-ratelimit-requests-', 'x-ratelimit-endpoint-requests-', 'x-ratelimit-complexity-']
          .filter(prefix, !('retry-after' in response.headers) && prefix + 'reset' in response.headers
            && int(response.headers[?(prefix + 'remaining')].orValue('0')) <= 0)
          .map(prefix, (int(response.headers[prefix + 'reset']) + 999) / 1000 - int(now()))
          .filter(seconds, seconds > 0).sort().reverse()[?0] }}
    - when: >-
        ${{ response.body.errors.exists(error, error.extensions.?code.orValue('') == 'AUTHENTICATION_ERROR'
          || error.extensions.type == 'authentication error') }}
      cause: credential
    - when: >-
        ${{ response.body.errors.exists(error, error.extensions.?code.orValue('') == 'FORBIDDEN'
          || error.extensions.type in ['forbidden', 'feature not accessible']) }}
      cause: permission
    - when: >-
        ${{ response.body.errors.exists(error, error.extensions.?code.orValue('') == 'INTERNAL_SERVER_ERROR'
          && !has(error.extensions.type) || error.extensions.type in ['internal error', 'network error', 'lock timeout']) }}
      cause: outage
