# yaml-language-server: $schema=../../../schemas/trigger.schema.json
title: Label added
description: >-
  Fires each time that an email already in the mailbox gets a label, or a star. For mail that a filter labels as
  it arrives, use `message-received`.
type: poll
connections: [account]

input_schema:
  type: object
  required: [label_id]
  additionalProperties: false
  properties:
    label_id: { type: string, minLength: 1, description: "A label's id from `list-labels`, or `STARRED`." }

event_schema:
  type: object
  $ref: ../schemas/message-event.yaml

poll:
  interval_seconds: 60
  start:
    http: { method: GET, path: /profile }
    result: ${{ response.body.historyId }}
  http:
    method: GET
    path: /history
    query:
      startHistoryId: ${{ cursor }}
      historyTypes: labelAdded
      labelId: ${{ inputs.label_id }}
      maxResults: 500
    paginate:
      type: cursor
      param: pageToken
      items: ${{ response.body.?history }}
      next: ${{ response.body.?nextPageToken }}
      max_pages: 20
  items: >-
    ${{ response.items.map(record, record.?labelsAdded.orValue([])
      .filter(added, !has(added.labelIds) || inputs.label_id in added.labelIds)
      .map(added, {'id': added.message.id, 'record': record.id, 'has_label_ids': has(added.labelIds)})).flatten() }}
  # `historyId` is the mailbox's newest, which would skip the pages that remain.
  next: >-
    ${{ response.next == null ? response.body.historyId
      : response.items[?(size(response.items) - 1)].?id.orValue(null) }}
  resets_on: [404]
  each:
    http:
      method: GET
      path: /messages/${{ item.id }}
      query: { format: metadata, metadataHeaders: [From, To, Subject] }
    result: "${{ merge(response.body, {'has_label_ids': item.has_label_ids}) }}"
  # If the history record does not list the added labels, the message's current labels decide.
  each_filter: ${{ item.has_label_ids || inputs.label_id in item.?labelIds.orValue([]) }}

key: "${{ item.id }}:${{ item.record }}"
event:
  id: ${{ item.id }}
  thread_id: ${{ item.threadId }}
  from: ${{ item.?payload.?headers.orValue([]).filter(it, it.name.lowerAscii() == 'from')[?0].?value.orValue(null) }}
  to: ${{ item.?payload.?headers.orValue([]).filter(it, it.name.lowerAscii() == 'to')[?0].?value.orValue(null) }}
  subject: ${{ item.?payload.?headers.orValue([]).filter(it, it.name.lowerAscii() == 'subject')[?0].?value.orValue(null) }}
  date: ${{ item.?internalDate.optMap(ms, timestamp(int(ms) / 1000)).orValue(null) }}
  label_ids: ${{ item.?labelIds.orValue([]) }}
  snippet: >-
    ${{ item.?snippet.orValue('').replace('&#39;', "'").replace('&quot;', '"')
      .replace('&lt;', '<').replace('&gt;', '>').replace('&amp;', '&') }}
