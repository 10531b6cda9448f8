# yaml-language-server: $schema=../../../schemas/trigger.schema.json
title: Issue opened
description: >-
  Fires when an issue is opened. The webhook at GitHub must send the Issues event.
type: webhook
connections: [webhook]

input_schema:
  type: object
  additionalProperties: false
  properties:
    repository:
      type: string
      pattern: ^[^/]+/[^/]+$
      description: Only this repository, as `example-org/website`. For a webhook that covers several.

event_schema:
  type: object
  required: [repository, number, title, body, url, author, labels]
  properties:
    repository: { type: string, description: As `owner/name`. }
    number: { type: integer }
    title: { type: string }
    body: { type: [string, "null"] }
    url: { type: string, description: Its web page. }
    author: { type: [string, "null"], description: The login of the account that opened it. }
    labels: { type: array, items: { type: string } }

webhook:
  signature: { type: hmac_sha256, secret: webhook.secret, header: X-Hub-Signature-256, prefix: sha256= }
  handshake:
    when: ${{ request.headers['x-github-event'] == 'ping' }}
    reply: { status: 200 }

filter: >-
  ${{ has(request.body.payload) ? refuse('set the content type of the webhook to application/json')
    : request.headers['x-github-event'] == 'issues' && request.body.action == 'opened'
    && (!has(inputs.repository) || inputs.repository.lowerAscii() == request.body.repository.full_name.lowerAscii()) }}
key: ${{ request.headers['x-github-delivery'] }}
event:
  repository: ${{ request.body.repository.full_name }}
  number: ${{ request.body.issue.number }}
  title: ${{ request.body.issue.title }}
  body: ${{ request.body.issue.?body.orValue(null) }}
  url: ${{ request.body.issue.html_url }}
  author: ${{ request.body.issue.?user.?login.orValue(null) }}
  labels: ${{ request.body.issue.?labels.orValue([]).map(label, label.name) }}
