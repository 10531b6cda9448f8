# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: starts now
    now: "2027-01-04T12:00:00Z"
    exchanges:
      - request:
          method: GET
          url: https://hn.algolia.com/api/v1/search_by_date
          query:
            tags: story
            numericFilters: created_at_i>=1799064000,created_at_i<1799668800
            hitsPerPage: "1000"
        reply: {json: {hits: [], nbPages: 0}}
    output:
      cursor: {began: 1799064000, from: 1799064000, span: 604800}
      events: []

  - name: gives the oldest first, and keeps six hours open
    now: "2027-01-04T12:00:00Z"
    input: {query: database}
    cursor: {began: 1796472000, from: 1799042280, span: 604800}
    exchanges:
      - request:
          method: GET
          url: https://hn.algolia.com/api/v1/search_by_date
          query:
            query: database
            tags: story
            numericFilters: created_at_i>=1799042280,created_at_i<1799647080
            hitsPerPage: "1000"
        reply:
          json:
            hits:
              - objectID: "100"
                title: A small database
                url: https://example.com/db
                author: example-user
                points: 120
                num_comments: 4
                created_at: "2027-01-04T11:59:00Z"
              - objectID: "99"
                title: A small database
                url: https://example.com/db
                author: example-user
                points: 120
                num_comments: 4
                created_at: "2027-01-04T11:59:00Z"
            nbPages: 1
    output:
      cursor: {began: 1796472000, from: 1799042400, span: 604800}
      events:
        - key: "99"
          event:
            id: 99
            type: story
            title: A small database
            url: https://example.com/db
            text_html: null
            author: example-user
            points: 120
            comment_count: 4
            created_at: "2027-01-04T11:59:00Z"
            discussion_url: https://news.ycombinator.com/item?id=99
            story_id: null
            story_title: null
        - key: "100"
          event:
            id: 100
            type: story
            title: A small database
            url: https://example.com/db
            text_html: null
            author: example-user
            points: 120
            comment_count: 4
            created_at: "2027-01-04T11:59:00Z"
            discussion_url: https://news.ycombinator.com/item?id=100
            story_id: null
            story_title: null

  - name: keeps two days open for a score
    now: "2027-01-04T12:00:00Z"
    input: {min_points: 100}
    cursor: {began: 1796472000, from: 1798891080, span: 604800}
    exchanges:
      - request:
          method: GET
          url: https://hn.algolia.com/api/v1/search_by_date
          query:
            tags: story
            numericFilters: created_at_i>=1798891080,created_at_i<1799495880
            hitsPerPage: "1000"
        reply:
          json:
            hits:
              - objectID: "99"
                title: A small database
                url: https://example.com/db
                author: example-user
                points: 120
                num_comments: 4
                created_at: "2027-01-04T11:59:00Z"
              - {objectID: "98", title: Below the threshold, points: 99}
              - {objectID: "97", title: No score, points: null}
            nbPages: 1
    output:
      cursor: {began: 1796472000, from: 1798891200, span: 604800}
      events:
        - key: "99"
          event:
            id: 99
            type: story
            title: A small database
            url: https://example.com/db
            text_html: null
            author: example-user
            points: 120
            comment_count: 4
            created_at: "2027-01-04T11:59:00Z"
            discussion_url: https://news.ycombinator.com/item?id=99
            story_id: null
            story_title: null

  - name: reads one user's comments in a thread
    now: "2027-01-04T12:00:00Z"
    input: {type: comment, author: example-user, story_id: 99}
    cursor: {began: 1796472000, from: 1799042280, span: 604800}
    exchanges:
      - request:
          method: GET
          url: https://hn.algolia.com/api/v1/search_by_date
          query:
            tags: comment,author_example-user,story_99
            numericFilters: created_at_i>=1799042280,created_at_i<1799647080
            hitsPerPage: "1000"
        reply:
          json:
            hits:
              - objectID: "101"
                comment_text: Neat.
                author: example-user
                points: null
                created_at: "2027-01-04T11:59:00Z"
                story_id: 99
                story_title: A small database
            nbPages: 1
    output:
      cursor: {began: 1796472000, from: 1799042400, span: 604800}
      events:
        - key: "101"
          event:
            id: 101
            type: comment
            title: null
            url: null
            text_html: Neat.
            author: example-user
            points: null
            comment_count: null
            created_at: "2027-01-04T11:59:00Z"
            discussion_url: https://news.ycombinator.com/item?id=101
            story_id: 99
            story_title: A small database

  - name: halves a window that holds too much
    now: "2027-01-04T12:00:00Z"
    cursor: {began: 1796472000, from: 1798718400, span: 604800}
    exchanges:
      - request:
          method: GET
          url: https://hn.algolia.com/api/v1/search_by_date
          query:
            tags: story
            numericFilters: created_at_i>=1798718400,created_at_i<1799323200
            hitsPerPage: "1000"
        reply:
          json:
            hits:
              - objectID: "99"
                title: A small database
                url: https://example.com/db
                author: example-user
                points: 120
                num_comments: 4
                created_at: "2027-01-04T11:59:00Z"
            nbPages: 2
    output:
      cursor: {began: 1796472000, from: 1798718400, span: 172801}
      events: []

  - name: moves on from an empty window, and widens the next
    now: "2027-01-04T12:00:00Z"
    cursor: {began: 1796472000, from: 1798718400, span: 3600}
    exchanges:
      - request:
          method: GET
          url: https://hn.algolia.com/api/v1/search_by_date
          query:
            tags: story
            numericFilters: created_at_i>=1798718400,created_at_i<1798722000
            hitsPerPage: "1000"
        reply: {json: {hits: [], nbPages: 0}}
    output:
      cursor: {began: 1796472000, from: 1798722000, span: 7200}
      events: []
