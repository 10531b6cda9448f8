# yaml-language-server: $schema=../../../schemas/trigger.schema.json
title: Email received
description: >-
  Fires for each email that arrives in the inbox, or with another label. Drafts never count, and the account's
  own mail only with `include_sent`, so that a reply cannot start it again.
type: poll
connections: [account]

input_schema:
  type: object
  additionalProperties: false
  properties:
    label_id: { type: string, minLength: 1, default: INBOX, description: "A label's id, from `list-labels`." }
    include_sent: { type: boolean, default: false, description: "Count what the account sends, as to itself." }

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
      historyTypes: messageAdded
      labelId: ${{ inputs.label_id }}
      maxResults: 500
    paginate:
      type: cursor
      param: pageToken
      items: ${{ response.body.?history }}
      next: ${{ response.body.?nextPageToken }}
      max_pages: 20
  items: >-
    ${{ response.items.map(record, record.?messagesAdded.orValue([]).map(added, added.message)).flatten() }}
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
  # A history record may hold only a message's `id` and `threadId`. `filter` saves the read when it has the labels.
  each_filter: ${{ !item.?labelIds.orValue([]).exists(it, it == 'DRAFT' || it == 'SENT' && !inputs.include_sent) }}

filter: ${{ !item.?labelIds.orValue([]).exists(it, it == 'DRAFT' || it == 'SENT' && !inputs.include_sent) }}
key: ${{ item.id }}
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
