# yaml-language-server: $schema=../../../schemas/trigger.schema.json
title: Pull request merged
description: >-
  Fires when a pull request is merged, and not when it is only closed. The webhook at GitHub must send the
  Pull requests event.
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
  required: [repository, number, title, body, url, author, labels, head, base, merged_by, merge_commit_sha]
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
    merged_by: { type: [string, "null"] }
    merge_commit_sha: { type: [string, "null"] }

webhook:
  signature: { type: hmac_sha256, secret: webhook.secret, header: X-Hub-Signature-256, prefix: sha256= }
  handshake:
    when: ${{ request.headers['x-github-event'] == 'ping' }}
    reply: { status: 200 }

filter: >-
  ${{ has(request.body.payload) ? refuse('set the content type of the webhook to application/json')
    : request.headers['x-github-event'] == 'pull_request' && request.body.action == 'closed'
    && request.body.pull_request.?merged.orValue(false) == true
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
  merged_by: ${{ request.body.pull_request.?merged_by.?login.orValue(null) }}
  merge_commit_sha: ${{ request.body.pull_request.?merge_commit_sha.orValue(null) }}
