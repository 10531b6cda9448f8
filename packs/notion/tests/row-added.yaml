# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: starts at this minute
    now: "2027-01-04T12:00:40Z"
    input: {data_source_id: "00000000-0000-4000-8000-000000000004"}
    exchanges:
      - request:
          method: POST
          url: https://api.notion.com/v1/data_sources/00000000-0000-4000-8000-000000000004/query
          json:
            filter:
              timestamp: created_time
              created_time: {on_or_after: "2027-01-04T12:00:00Z"}
            sorts: [{timestamp: created_time, direction: ascending}]
            page_size: 100
        reply: {json: {results: [], next_cursor: null}}
    output: {cursor: {from: 1799064000}, events: []}

  - name: gives rows that share a minute, and keeps ten minutes open
    now: "2027-01-04T12:00:00Z"
    input: {data_source_id: "00000000-0000-4000-8000-000000000004"}
    cursor: {from: 1799063340}
    exchanges:
      - request:
          method: POST
          url: https://api.notion.com/v1/data_sources/00000000-0000-4000-8000-000000000004/query
          json:
            filter:
              timestamp: created_time
              created_time: {on_or_after: "2027-01-04T11:49:00Z"}
            sorts: [{timestamp: created_time, direction: ascending}]
            page_size: 100
        reply:
          json:
            results:
              - object: page
                id: r1
                created_time: "2027-01-04T11:59:00.000Z"
                last_edited_time: "2027-01-04T11:59:00.000Z"
                url: https://www.notion.so/r1
                last_edited_by: {id: u1}
                properties:
                  Name:
                    type: title
                    title: [{plain_text: 'Fix '}, {plain_text: sign-in}]
                  Points: {type: number, number: 3}
              - object: page
                id: r2
                created_time: "2027-01-04T11:59:00.000Z"
                last_edited_time: "2027-01-04T11:59:00.000Z"
              - object: data_source
                id: s1
                created_time: "2027-01-04T12:00:00.000Z"
                last_edited_time: "2027-01-04T12:00:00.000Z"
            next_cursor: null
    output:
      cursor: {from: 1799063400}
      events:
        - key: r1
          event:
            id: r1
            title: Fix sign-in
            url: https://www.notion.so/r1
            created_at: "2027-01-04T11:59:00.000Z"
            edited_at: "2027-01-04T11:59:00.000Z"
            edited_by: u1
            properties:
              Name:
                type: title
                title: [{plain_text: 'Fix '}, {plain_text: sign-in}]
              Points: {type: number, number: 3}
        - key: r2
          event:
            id: r2
            title: null
            url: null
            created_at: "2027-01-04T11:59:00.000Z"
            edited_at: "2027-01-04T11:59:00.000Z"
            edited_by: null
            properties: {}

  - name: moves on when days are empty
    now: "2027-01-04T12:00:00Z"
    input: {data_source_id: "00000000-0000-4000-8000-000000000004"}
    cursor: {from: 1798804800}
    exchanges:
      - request:
          method: POST
          url: https://api.notion.com/v1/data_sources/00000000-0000-4000-8000-000000000004/query
          json:
            filter:
              timestamp: created_time
              created_time: {on_or_after: "2027-01-01T12:00:00Z"}
            sorts: [{timestamp: created_time, direction: ascending}]
            page_size: 100
        reply: {json: {results: [], next_cursor: null}}
    output: {cursor: {from: 1799063400}, events: []}

  - name: goes on from the last row when pages remain
    now: "2027-01-04T12:00:00Z"
    input: {data_source_id: "00000000-0000-4000-8000-000000000004"}
    cursor: {from: 1798804800}
    exchanges:
      - request:
          method: POST
          url: https://api.notion.com/v1/data_sources/00000000-0000-4000-8000-000000000004/query
          json:
            filter:
              timestamp: created_time
              created_time: {on_or_after: "2027-01-01T12:00:00Z"}
            sorts: [{timestamp: created_time, direction: ascending}]
            page_size: 100
        reply:
          json:
            results:
              - object: page
                id: r1
                created_time: "2027-01-01T12:00:00.000Z"
                last_edited_time: "2027-01-01T12:00:00.000Z"
            next_cursor: p2
      - request:
          method: POST
          url: https://api.notion.com/v1/data_sources/00000000-0000-4000-8000-000000000004/query
          json:
            filter:
              timestamp: created_time
              created_time: {on_or_after: "2027-01-01T12:00:00Z"}
            sorts: [{timestamp: created_time, direction: ascending}]
            page_size: 100
            start_cursor: p2
        reply:
          json:
            results:
              - object: page
                id: r2
                created_time: "2027-01-01T12:01:00.000Z"
                last_edited_time: "2027-01-01T12:01:00.000Z"
            next_cursor: p3
      - request:
          method: POST
          url: https://api.notion.com/v1/data_sources/00000000-0000-4000-8000-000000000004/query
          json:
            filter:
              timestamp: created_time
              created_time: {on_or_after: "2027-01-01T12:00:00Z"}
            sorts: [{timestamp: created_time, direction: ascending}]
            page_size: 100
            start_cursor: p3
        reply:
          json:
            results:
              - object: page
                id: r3
                created_time: "2027-01-01T12:02:00.000Z"
                last_edited_time: "2027-01-01T12:02:00.000Z"
            next_cursor: p4
    output:
      cursor: {from: 1798804920}
      events:
        - key: r1
          event:
            id: r1
            title: null
            url: null
            created_at: "2027-01-01T12:00:00.000Z"
            edited_at: "2027-01-01T12:00:00.000Z"
            edited_by: null
            properties: {}
        - key: r2
          event:
            id: r2
            title: null
            url: null
            created_at: "2027-01-01T12:01:00.000Z"
            edited_at: "2027-01-01T12:01:00.000Z"
            edited_by: null
            properties: {}
        - key: r3
          event:
            id: r3
            title: null
            url: null
            created_at: "2027-01-01T12:02:00.000Z"
            edited_at: "2027-01-01T12:02:00.000Z"
            edited_by: null
            properties: {}

  - name: goes on at the next page when one minute fills a poll
    now: "2027-01-04T12:00:00Z"
    input: {data_source_id: "00000000-0000-4000-8000-000000000004"}
    cursor: {from: 1798804800}
    exchanges:
      - request:
          method: POST
          url: https://api.notion.com/v1/data_sources/00000000-0000-4000-8000-000000000004/query
          json:
            filter:
              timestamp: created_time
              created_time: {on_or_after: "2027-01-01T12:00:00Z"}
            sorts: [{timestamp: created_time, direction: ascending}]
            page_size: 100
        reply:
          json:
            results:
              - object: page
                id: r1
                created_time: "2027-01-01T12:00:00.000Z"
                last_edited_time: "2027-01-01T12:00:00.000Z"
            next_cursor: p2
      - request:
          method: POST
          url: https://api.notion.com/v1/data_sources/00000000-0000-4000-8000-000000000004/query
          json:
            filter:
              timestamp: created_time
              created_time: {on_or_after: "2027-01-01T12:00:00Z"}
            sorts: [{timestamp: created_time, direction: ascending}]
            page_size: 100
            start_cursor: p2
        reply:
          json:
            results:
              - object: page
                id: r2
                created_time: "2027-01-01T12:00:00.000Z"
                last_edited_time: "2027-01-01T12:00:00.000Z"
            next_cursor: p3
      - request:
          method: POST
          url: https://api.notion.com/v1/data_sources/00000000-0000-4000-8000-000000000004/query
          json:
            filter:
              timestamp: created_time
              created_time: {on_or_after: "2027-01-01T12:00:00Z"}
            sorts: [{timestamp: created_time, direction: ascending}]
            page_size: 100
            start_cursor: p3
        reply:
          json:
            results:
              - object: page
                id: r3
                created_time: "2027-01-01T12:00:00.000Z"
                last_edited_time: "2027-01-01T12:00:00.000Z"
            next_cursor: p4
    output:
      cursor: {from: 1798804800, page: p4, settled: 1799063400}
      events:
        - key: r1
          event:
            id: r1
            title: null
            url: null
            created_at: "2027-01-01T12:00:00.000Z"
            edited_at: "2027-01-01T12:00:00.000Z"
            edited_by: null
            properties: {}
        - key: r2
          event:
            id: r2
            title: null
            url: null
            created_at: "2027-01-01T12:00:00.000Z"
            edited_at: "2027-01-01T12:00:00.000Z"
            edited_by: null
            properties: {}
        - key: r3
          event:
            id: r3
            title: null
            url: null
            created_at: "2027-01-01T12:00:00.000Z"
            edited_at: "2027-01-01T12:00:00.000Z"
            edited_by: null
            properties: {}

  - name: ends such a query where it would have when it began
    now: "2027-01-04T12:00:00Z"
    input: {data_source_id: "00000000-0000-4000-8000-000000000004"}
    cursor: {from: 1798804800, page: p4, settled: 1799056800}
    exchanges:
      - request:
          method: POST
          url: https://api.notion.com/v1/data_sources/00000000-0000-4000-8000-000000000004/query
          json:
            filter:
              timestamp: created_time
              created_time: {on_or_after: "2027-01-01T12:00:00Z"}
            sorts: [{timestamp: created_time, direction: ascending}]
            page_size: 100
            start_cursor: p4
        reply:
          json:
            results:
              - object: page
                id: r4
                created_time: "2027-01-01T12:00:00.000Z"
                last_edited_time: "2027-01-01T12:00:00.000Z"
            next_cursor: null
    output:
      cursor: {from: 1799056800}
      events:
        - key: r4
          event:
            id: r4
            title: null
            url: null
            created_at: "2027-01-01T12:00:00.000Z"
            edited_at: "2027-01-01T12:00:00.000Z"
            edited_by: null
            properties: {}

  - name: skips nothing when Notion cuts a query short
    now: "2027-01-04T12:00:00Z"
    input: {data_source_id: "00000000-0000-4000-8000-000000000004"}
    cursor: {from: 1798804800}
    exchanges:
      - request:
          method: POST
          url: https://api.notion.com/v1/data_sources/00000000-0000-4000-8000-000000000004/query
          json:
            filter:
              timestamp: created_time
              created_time: {on_or_after: "2027-01-01T12:00:00Z"}
            sorts: [{timestamp: created_time, direction: ascending}]
            page_size: 100
        reply:
          json:
            results:
              - object: page
                id: r1
                created_time: "2027-01-01T12:00:00.000Z"
                last_edited_time: "2027-01-01T12:00:00.000Z"
            next_cursor: null
            request_status: {type: incomplete}
    error: {code: input_invalid, message: more rows changed at once}

  - name: resumes from the stored time when the page cursor has expired
    now: '2027-01-04T12:00:00Z'
    input: {data_source_id: 00000000-0000-4000-8000-000000000004}
    cursor: {from: 1798804800, page: p4, settled: 1799056800}
    exchanges:
      - request:
          method: POST
          url: 'https://api.notion.com/v1/data_sources/00000000-0000-4000-8000-000000000004/query'
          json:
            filter: {timestamp: created_time, created_time: {on_or_after: '2027-01-01T12:00:00Z'}}
            sorts: [{timestamp: created_time, direction: ascending}]
            page_size: 100
            start_cursor: p4
        reply: {status: 400, json: {code: validation_error, message: No such cursor.}}
      - request:
          method: POST
          url: 'https://api.notion.com/v1/data_sources/00000000-0000-4000-8000-000000000004/query'
          json:
            filter: {timestamp: created_time, created_time: {on_or_after: '2027-01-01T12:00:00Z'}}
            sorts: [{timestamp: created_time, direction: ascending}]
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
        - key: r7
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
            filter: {timestamp: created_time, created_time: {on_or_after: '2027-01-01T12:00:00Z'}}
            sorts: [{timestamp: created_time, direction: ascending}]
            page_size: 100
        reply: {status: 400, json: {code: validation_error, message: Invalid filter.}}
      - request:
          method: POST
          url: 'https://api.notion.com/v1/data_sources/00000000-0000-4000-8000-000000000004/query'
          json:
            filter: {timestamp: created_time, created_time: {on_or_after: '2027-01-01T12:00:00Z'}}
            sorts: [{timestamp: created_time, direction: ascending}]
            page_size: 100
        reply: {status: 400, json: {code: validation_error, message: Invalid filter.}}
    error: {code: upstream_error, status: 400}
