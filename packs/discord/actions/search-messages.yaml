# yaml-language-server: $schema=../../../schemas/action.schema.json
title: Search messages
description: >-
  Search a Discord server's messages by words, channel or author, and return one page of matches.
  The bot needs the Message Content intent. If it fails with code 110000, Discord is still indexing
  the server: try again in a few seconds.
effect: read
keywords: [find, look for, said, mentioned, discussed]
connections: [token]

input_schema:
  type: object
  required: [server_id]
  additionalProperties: false
  properties:
    server_id:
      $ref: ../schemas/id.yaml
      description: The server's id, from `list-servers`.
    query: { type: string, minLength: 1, maxLength: 1024, description: The words to look for. }
    channel_id: { $ref: ../schemas/id.yaml, description: Keep only messages in this channel. }
    author_id: { $ref: ../schemas/id.yaml, description: Keep only messages from this user. }
    sort:
      type: string
      enum: [timestamp, relevance]
      default: timestamp
      description: "`timestamp` puts the newest first, and `relevance` the best match."
    limit:
      type: integer
      minimum: 1
      maximum: 25
      default: 25
      description: The most matches to return. Discord may return fewer even when more remain.
    offset:
      type: integer
      minimum: 0
      maximum: 9975
      default: 0
      description: To go on, give the previous call's `next_offset` and keep the other inputs.

output_schema:
  type: object
  required: [messages, total, next_offset]
  properties:
    messages: { type: array, items: { $ref: ../schemas/message.yaml } }
    total: { type: integer, description: About how many messages match in all. }
    next_offset:
      type: [integer, "null"]
      description: >-
        Null on the last page. Discord serves 10,000 matches at most, so narrow the search if
        `total` is more.

examples:
  - title: The latest talk of a rollback
    input: { server_id: "100000000000000001", query: rollback }

http:
  method: GET
  path: /guilds/${{ inputs.server_id }}/messages/search
  query:
    content: ${{ inputs.?query }}
    channel_id: ${{ inputs.?channel_id }}
    author_id: ${{ inputs.?author_id }}
    sort_by: ${{ inputs.sort }}
    limit: ${{ inputs.limit }}
    offset: ${{ inputs.offset }}
  # A 202 holds no results: the index is not ready.
  errors:
    - when: ${{ response.status == 202 }}
      cause: outage
      retry_after_seconds: ${{ response.body.?retry_after }}

result:
  # Each match comes in a list of its own. Type 19 is a reply.
  messages: >-
    ${{ response.body.messages.flatten().map(message, {
      'id': message.id,
      'channel_id': message.channel_id,
      'author': {
        'id': message.author.id,
        'username': message.author.username,
        'is_bot': message.author.?bot.orValue(false)
      },
      'content': message.content,
      'sent_at': message.timestamp,
      'reply_to': message.type == 19 ? message.?message_reference.?message_id.orValue(null) : null,
      'thread_id': message.?thread.?id.orValue(null),
      'embeds': message.embeds.map(embed, {
        'title': embed.?title.orValue(null),
        'description': embed.?description.orValue(null),
        'url': embed.?url.orValue(null),
        'fields': embed.?fields.orValue([]).map(field, {'name': field.name, 'value': field.value})
      }),
      'attachments': message.attachments.map(file, {'filename': file.filename, 'url': file.url})
    }) }}
  total: ${{ response.body.total_results }}
  next_offset: >-
    ${{ inputs.offset + inputs.limit < response.body.total_results
      && inputs.offset + inputs.limit <= 9975 ? inputs.offset + inputs.limit : null }}
