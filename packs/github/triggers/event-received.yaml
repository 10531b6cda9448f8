# yaml-language-server: $schema=../../../schemas/trigger.schema.json
title: Event received
description: >-
  Fires for any of the named kinds of event in one repository, with GitHub's whole payload. It adds its own
  webhook to the repository and removes it again, so the token needs write access to Webhooks.
type: webhook
connections: [token]

input_schema:
  type: object
  required: [owner, repo, events]
  additionalProperties: false
  properties:
    owner:
      type: string
      minLength: 1
      description: The user or organisation, which is `example-org` in `example-org/website`.
    repo:
      type: string
      minLength: 1
      description: The repository's name alone, which is `website` in `example-org/website`.
    events:
      type: array
      minItems: 1
      items: { type: string, pattern: '^([a-z0-9_]+|\*)$' }
      description: GitHub's names for them, such as `issues`, `star` or `deployment_status`. `*` is all.

event_schema:
  type: object
  required: [event, action, repository, sender, payload]
  properties:
    event: { type: string, description: Such as `issues`. }
    action: { type: [string, "null"], description: Such as `opened`. }
    repository: { type: [string, "null"], description: As `owner/name`. }
    sender: { type: [string, "null"], description: The login of the account that caused it. }
    payload: { type: object, description: The delivery's whole body. }

webhook:
  signature: { type: hmac_sha256, header: X-Hub-Signature-256, prefix: sha256= }
  handshake:
    when: ${{ request.headers['x-github-event'] == 'ping' }}
    reply: { status: 200 }
  subscribe:
    http:
      method: POST
      path: /repos/${{ inputs.owner }}/${{ inputs.repo }}/hooks
      json:
        events: ${{ inputs.events }}
        config:
          url: ${{ subscription.url }}
          secret: ${{ subscription.secret }}
          content_type: json
    result:
      id: ${{ response.body.id }}
  unsubscribe:
    http:
      method: DELETE
      path: /repos/${{ inputs.owner }}/${{ inputs.repo }}/hooks/${{ subscription.id }}

key: ${{ request.headers['x-github-delivery'] }}
event:
  event: ${{ request.headers['x-github-event'] }}
  action: ${{ request.body.?action.orValue(null) }}
  repository: ${{ request.body.?repository.?full_name.orValue(null) }}
  sender: ${{ request.body.?sender.?login.orValue(null) }}
  payload: ${{ request.body }}
