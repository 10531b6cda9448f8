# yaml-language-server: $schema=../../../schemas/trigger.schema.json
title: Issue status changed
description: >-
  Fires when an issue moves to another status. The webhook at Linear must send Issues.
type: webhook
connections: [webhook]

input_schema:
  type: object
  additionalProperties: false
  properties:
    team: { type: string, minLength: 1, description: "Only this team, by its key, such as `ENG`." }
    status:
      type: string
      minLength: 1
      description: "Only moves to the status of this name, such as `Done`."

event_schema:
  type: object
  required: [id, key, title, description, url, team, status, status_type, priority, assignee, labels, actor, previous_status_id]
  properties:
    id: { type: string }
    key: { type: string, description: Such as `ENG-42`. }
    title: { type: string }
    description: { type: [string, "null"], description: Markdown. }
    url: { type: string }
    team: { type: [string, "null"], description: The team's key. }
    status: { type: string }
    status_type: { type: string, description: Such as `started` or `completed`. }
    priority: { type: string, description: Such as `Urgent`. }
    assignee: { type: [string, "null"], description: A name. }
    labels: { type: array, items: { type: string } }
    actor: { type: [string, "null"], description: The name of who did it. }
    previous_status_id: { type: [string, "null"] }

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
  ${{ request.body.type == 'Issue' && request.body.action == 'update'
    && request.body.?updatedFrom.?stateId.hasValue()
    && (!has(inputs.team) || inputs.team.upperAscii() == request.body.data.?team.?key.orValue(''))
    && (!has(inputs.status) || inputs.status.lowerAscii() == request.body.data.state.name.lowerAscii()) }}
key: "${{ request.body.data.id }}:${{ request.body.data.stateId }}:${{ request.body.data.updatedAt }}"
event:
  id: ${{ request.body.data.id }}
  key: ${{ request.body.data.identifier }}
  title: ${{ request.body.data.title }}
  description: ${{ request.body.data.?description.orValue(null) }}
  url: ${{ request.body.data.url }}
  team: ${{ request.body.data.?team.?key.orValue(null) }}
  status: ${{ request.body.data.state.name }}
  status_type: ${{ request.body.data.state.type }}
  priority: ${{ request.body.data.priorityLabel }}
  assignee: ${{ request.body.data.?assignee.?name.orValue(null) }}
  labels: ${{ request.body.data.?labels.orValue([]).map(label, label.name) }}
  actor: ${{ request.body.?actor.?name.orValue(null) }}
  previous_status_id: ${{ request.body.updatedFrom.stateId }}
