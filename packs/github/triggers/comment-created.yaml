# yaml-language-server: $schema=../../../schemas/trigger.schema.json
title: Comment created
description: >-
  Fires for a new comment on an issue or in a pull request's conversation, but not in a review. The webhook at
  GitHub must send the Issue comments event. If the automation comments too, name its account in
  `ignore_author`.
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
    ignore_author: { type: string, minLength: 1, description: "A login whose comments do not count." }

event_schema:
  type: object
  required: [repository, number, title, is_pull_request, id, body, url, author]
  properties:
    repository: { type: string, description: As `owner/name`. }
    number: { type: integer, description: Of the issue or pull request. }
    title: { type: string, description: Of the issue or pull request. }
    is_pull_request: { type: boolean }
    id: { type: integer }
    body: { type: string }
    url: { type: string }
    author: { type: [string, "null"] }

webhook:
  signature: { type: hmac_sha256, secret: webhook.secret, header: X-Hub-Signature-256, prefix: sha256= }
  handshake:
    when: ${{ request.headers['x-github-event'] == 'ping' }}
    reply: { status: 200 }

filter: >-
  ${{ has(request.body.payload) ? refuse('set the content type of the webhook to application/json')
    : request.headers['x-github-event'] == 'issue_comment' && request.body.action == 'created'
    && (!has(inputs.ignore_author)
      || inputs.ignore_author.lowerAscii() != request.body.comment.?user.?login.orValue('').lowerAscii())
    && (!has(inputs.repository) || inputs.repository.lowerAscii() == request.body.repository.full_name.lowerAscii()) }}
key: ${{ request.headers['x-github-delivery'] }}
event:
  repository: ${{ request.body.repository.full_name }}
  number: ${{ request.body.issue.number }}
  title: ${{ request.body.issue.title }}
  is_pull_request: ${{ has(request.body.issue.pull_request) }}
  id: ${{ request.body.comment.id }}
  body: ${{ request.body.comment.body }}
  url: ${{ request.body.comment.html_url }}
  author: ${{ request.body.comment.?user.?login.orValue(null) }}
