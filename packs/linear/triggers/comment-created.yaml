# yaml-language-server: $schema=../../../schemas/trigger.schema.json
title: Comment created
description: >-
  Fires for a new comment on an issue. The webhook at Linear must send Comments. If the automation comments
  too, name its account in `ignore_user_id`.
type: webhook
connections: [webhook]

input_schema:
  type: object
  additionalProperties: false
  properties:
    team: { type: string, minLength: 1, description: "Only this team, by its key, such as `ENG`." }
    ignore_user_id:
      type: string
      minLength: 1
      description: A person whose comments do not count. `get-current-user` gives your id.

event_schema:
  type: object
  required: [id, body, url, author, author_id, issue_key, issue_title]
  properties:
    id: { type: string }
    body: { type: string, description: Markdown. }
    url: { type: [string, "null"] }
    author: { type: [string, "null"], description: A name. }
    author_id: { type: [string, "null"] }
    issue_key: { type: string, description: Such as `ENG-42`. }
    issue_title: { type: string }

webhook:
  signature:
    type: hmac_sha256
    secret: webhook.secret
    header: Linear-Signature
    timestamp: ${{ int(request.body.webhookTimestamp) / 1000 }}
    # A retry may keep its timestamp, and the last comes after 7 hours and 1 minute. `key` deduplicates a replay.
    tolerance_seconds: 28800
  # Linear counts any other status as a failure.
  accepted: { status: 200 }

filter: >-
  ${{ request.body.type == 'Comment' && request.body.action == 'create'
    && request.body.data.?issue.?id.hasValue()
    && (!has(inputs.team) || inputs.team.upperAscii() == request.body.data.issue.?team.?key.orValue(''))
    && (!has(inputs.ignore_user_id) || inputs.ignore_user_id != request.body.data.?userId.orValue('')) }}
key: ${{ request.body.data.id }}
event:
  id: ${{ request.body.data.id }}
  body: ${{ request.body.data.body }}
  url: ${{ request.body.?url.orValue(null) }}
  author: ${{ request.body.data.?user.?name.orValue(null) }}
  author_id: ${{ request.body.data.?userId.orValue(null) }}
  issue_key: ${{ request.body.data.issue.identifier }}
  issue_title: ${{ request.body.data.issue.title }}
