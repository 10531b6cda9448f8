# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: waits until the minute of an edit is over
    now: "2027-01-04T12:00:00Z"
    input: {data_source_id: "00000000-0000-4000-8000-000000000004"}
    cursor: {from: 1799063340}
    exchanges:
      - request:
          method: POST
          url: https://api.notion.com/v1/data_sources/00000000-0000-4000-8000-000000000004/query
          json:
            filter:
              timestamp: last_edited_time
              last_edited_time: {on_or_after: "2027-01-04T11:49:00Z"}
            sorts: [{timestamp: last_edited_time, direction: ascending}]
            page_size: 100
        reply:
          json:
            results:
              - object: page
                id: r1
                created_time: "2027-01-04T11:58:00.000Z"
                last_edited_time: "2027-01-04T11:58:00.000Z"
              - object: page
                id: r2
                created_time: "2027-01-04T11:59:00.000Z"
                last_edited_time: "2027-01-04T11:59:00.000Z"
            next_cursor: null
    output:
      cursor: {from: 1799063400}
      events:
        - key: r1:2027-01-04T11:58:00.000Z
          event:
            id: r1
            title: null
            url: null
            created_at: "2027-01-04T11:58:00.000Z"
            edited_at: "2027-01-04T11:58:00.000Z"
            edited_by: null
            properties: {}

  - name: resumes from the stored time when the page cursor has expired
    now: '2027-01-04T12:00:00Z'
    input: {data_source_id: 00000000-0000-4000-8000-000000000004}
    cursor: {from: 1798804800, page: p4, settled: 1799056800}
    exchanges:
      - request:
          method: POST
          url: 'https://api.notion.com/v1/data_sources/00000000-0000-4000-8000-000000000004/query'
          json:
            filter: {timestamp: last_edited_time, last_edited_time: {on_or_after: '2027-01-01T12:00:00Z'}}
            sorts: [{timestamp: last_edited_time, direction: ascending}]
            page_size: 100
            start_cursor: p4
        reply: {status: 400, json: {code: validation_error, message: No such cursor.}}
      - request:
          method: POST
          url: 'https://api.notion.com/v1/data_sources/00000000-0000-4000-8000-000000000004/query'
          json:
            filter: {timestamp: last_edited_time, last_edited_time: {on_or_after: '2027-01-01T12:00:00Z'}}
            sorts: [{timestamp: last_edited_time, direction: ascending}]
            page_size: 100
        reply:
          json:
            results:
              - object: page
                id: r7
                created_time: '2027-01-02T09:00:00.000Z'
                last_edited_time: '2027-01-02T09:00:00.000Z'
            next_cursor: null
    output:
      cursor: {from: 1798804800}
      events:
        - key: 'r7:2027-01-02T09:00:00.000Z'
          event:
            id: r7
            title: null
            url: null
            created_at: '2027-01-02T09:00:00.000Z'
            edited_at: '2027-01-02T09:00:00.000Z'
            edited_by: null
            properties: {}

  - name: fails on a 400 that recurs
    now: '2027-01-04T12:00:00Z'
    input: {data_source_id: 00000000-0000-4000-8000-000000000004}
    cursor: {from: 1798804800}
    exchanges:
      - request:
          method: POST
          url: 'https://api.notion.com/v1/data_sources/00000000-0000-4000-8000-000000000004/query'
          json:
            filter: {timestamp: last_edited_time, last_edited_time: {on_or_after: '2027-01-01T12:00:00Z'}}
            sorts: [{timestamp: last_edited_time, direction: ascending}]
            page_size: 100
        reply: {status: 400, json: {code: validation_error, message: Invalid filter.}}
      - request:
          method: POST
          url: 'https://api.notion.com/v1/data_sources/00000000-0000-4000-8000-000000000004/query'
          json:
            filter: {timestamp: last_edited_time, last_edited_time: {on_or_after: '2027-01-01T12:00:00Z'}}
            sorts: [{timestamp: last_edited_time, direction: ascending}]
            page_size: 100
        reply: {status: 400, json: {code: validation_error, message: Invalid filter.}}
    error: {code: upstream_error, status: 400}
