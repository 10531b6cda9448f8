# yaml-language-server: $schema=../../../schemas/trigger.schema.json
title: Row added
description: >-
  Fires for each new row of a database. A row that someone is typing may still be empty.
type: poll
connections: [token]

input_schema:
  type: object
  required: [data_source_id]
  additionalProperties: false
  properties:
    data_source_id:
      $ref: ../schemas/id.yaml
      description: From `search-pages` or `get-database`. The id in a database's web address is not this one.

event_schema:
  type: object
  $ref: ../schemas/row-event.yaml

poll:
  interval_seconds: 60
  reads_by_post: true
  start:
    result: { from: "${{ int(now()) / 60 * 60 }}" }
  http:
    method: POST
    path: /data_sources/${{ inputs.data_source_id }}/query
    json:
      filter: { timestamp: created_time, created_time: { on_or_after: "${{ timestamp(cursor.from) }}" } }
      sorts: [{ timestamp: created_time, direction: ascending }]
      page_size: 100
      start_cursor: ${{ cursor.?page }}
    paginate:
      type: cursor
      param: start_cursor
      items: ${{ response.body.results }}
      next: ${{ response.body.?next_cursor }}
      max_pages: 3
  items: ${{ response.items }}
  # Times are cut to the minute and rows show up late, so `from` never passes `settled`: ten minutes before the
  # query began. A minute can hold more rows than one poll reads, and then the query goes on at `page`.
  next: >-
    ${{ [{
      'settled': cursor.?settled.orValue(int(now()) / 60 * 60 - 600),
      'last': response.items[?(size(response.items) - 1)].?created_time
        .optMap(time, int(timestamp(time))).orValue(cursor.from),
      'is_cut': response.body.?request_status.?type.orValue('') == 'incomplete'
    }].map(it,
      response.next == null && !it.is_cut ? {'from': it.settled > cursor.from ? it.settled : cursor.from}
      : it.last > cursor.from && it.last <= it.settled ? {'from': it.last}
      : response.next != null ? {'from': cursor.from, 'page': response.next, 'settled': it.settled}
      : refuse('more rows changed at once than Notion gives for one query')
    )[0] }}
  # Notion answers 400 to an expired `page`, and the query restarts at `from`. Any other 400 recurs and fails the poll.
  resets_on: [400]
  resume: { from: "${{ cursor.from }}" }

filter: ${{ item.object == 'page' }}
key: ${{ item.id }}
event:
  id: ${{ item.id }}
  title: >-
    ${{ item.?properties.orValue({}).map(name, item.properties[name]).filter(it, it.type == 'title')
      .map(it, it.title.map(run, run.plain_text).join(''))[?0].orValue(null) }}
  url: ${{ item.?url.orValue(null) }}
  created_at: ${{ item.created_time }}
  edited_at: ${{ item.last_edited_time }}
  edited_by: ${{ item.?last_edited_by.?id.orValue(null) }}
  properties: ${{ item.?properties.orValue({}) }}
