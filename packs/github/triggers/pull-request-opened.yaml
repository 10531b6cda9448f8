# yaml-language-server: $schema=../../../schemas/trigger.schema.json
title: Pull request opened
description: >-
  Fires when a pull request is opened, even as a draft. The webhook at GitHub must send the Pull requests
  event.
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
    base: { type: string, minLength: 1, description: "Only pull requests into this branch." }

event_schema:
  type: object
  required: [repository, number, title, body, url, author, labels, head, base, draft]
  properties:
    repository: { type: string, description: As `owner/name`. }
    number: { type: integer }
    title: { type: string }
    body: { type: [string, "null"] }
    url: { type: string, description: Its web page. }
    author: { type: [string, "null"], description: The login of the account that opened it. }
    labels: { type: array, items: { type: string } }
    head: { type: string, description: The branch with the changes. }
    base: { type: string, description: The branch that they go into. }
    draft: { type: boolean }

webhook:
  signature: { type: hmac_sha256, secret: webhook.secret, header: X-Hub-Signature-256, prefix: sha256= }
  handshake:
    when: ${{ request.headers['x-github-event'] == 'ping' }}
    reply: { status: 200 }

filter: >-
  ${{ has(request.body.payload) ? refuse('set the content type of the webhook to application/json')
    : request.headers['x-github-event'] == 'pull_request' && request.body.action == 'opened'
    && (!has(inputs.base) || inputs.base == request.body.pull_request.base.ref)
    && (!has(inputs.repository) || inputs.repository.lowerAscii() == request.body.repository.full_name.lowerAscii()) }}
key: ${{ request.headers['x-github-delivery'] }}
event:
  repository: ${{ request.body.repository.full_name }}
  number: ${{ request.body.pull_request.number }}
  title: ${{ request.body.pull_request.title }}
  body: ${{ request.body.pull_request.?body.orValue(null) }}
  url: ${{ request.body.pull_request.html_url }}
  author: ${{ request.body.pull_request.?user.?login.orValue(null) }}
  labels: ${{ request.body.pull_request.?labels.orValue([]).map(label, label.name) }}
  head: ${{ request.body.pull_request.head.ref }}
  base: ${{ request.body.pull_request.base.ref }}
  draft: ${{ request.body.pull_request.?draft.orValue(false) }}
