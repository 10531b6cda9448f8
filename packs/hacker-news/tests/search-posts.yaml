# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: sends every filter that the index supports
    input:
      { query: clock, type: show_hn, author: example-user, story_id: 11, since: "2026-03-08", until: "2026-03-08", sort: newest, limit: 1, page: 1 }
    exchanges:
      - request:
          method: GET
          url: https://hn.algolia.com/api/v1/search_by_date
          query:
            query: clock
            tags: show_hn,author_example-user,story_11
            numericFilters: created_at_i>=1772928000,created_at_i<=1773014399
            hitsPerPage: "1"
            page: "1"
        reply:
          json:
            nbHits: 3
            nbPages: 3
            hits:
              - { objectID: "11", title: A small clock, url: null, story_text: I made it., author: example-user, points: 42, num_comments: 3, created_at: "2026-03-08T00:00:00Z", story_id: 11 }
    output:
      posts:
        - id: 11
          type: story
          title: A small clock
          url: null
          text_html: I made it.
          author: example-user
          points: 42
          comment_count: 3
          created_at: "2026-03-08T00:00:00Z"
          discussion_url: https://news.ycombinator.com/item?id=11
          story_id: 11
          story_title: null
      total: 3
      next_page: 2

  - name: sends no filter that is not asked for
    input: { query: clock }
    exchanges:
      - request:
          method: GET
          url: https://hn.algolia.com/api/v1/search
          query: { query: clock, tags: story, hitsPerPage: "20", page: "0" }
        reply: { json: { nbHits: 0, nbPages: 0, hits: [] } }
    output: { posts: [], total: 0, next_page: null }

  - name: 'filters by min_points, and fills the page'
    input: {min_points: 50, limit: 2, page: 0}
    exchanges:
      - request:
          method: GET
          url: 'https://hn.algolia.com/api/v1/search'
          query: {tags: story, hitsPerPage: '1000', page: '0'}
        reply:
          json:
            nbHits: 6
            nbPages: 1
            hits:
              - {objectID: '1', points: 50}
              - {objectID: '2', points: 49}
              - {objectID: '3', points: null}
              - {objectID: '4', points: 70}
              - {objectID: '5', points: 90}
              - {objectID: '6'}
    output:
      posts:
        - id: 1
          type: story
          title: null
          url: null
          text_html: null
          author: null
          points: 50
          comment_count: null
          created_at: null
          discussion_url: 'https://news.ycombinator.com/item?id=1'
          story_id: null
          story_title: null
        - id: 4
          type: story
          title: null
          url: null
          text_html: null
          author: null
          points: 70
          comment_count: null
          created_at: null
          discussion_url: 'https://news.ycombinator.com/item?id=4'
          story_id: null
          story_title: null
      total: 3
      next_page: 1

  - name: pages the matches of min_points
    input: {min_points: 50, limit: 2, page: 1}
    exchanges:
      - request:
          method: GET
          url: 'https://hn.algolia.com/api/v1/search'
          query: {tags: story, hitsPerPage: '1000', page: '0'}
        reply:
          json:
            nbHits: 6
            nbPages: 1
            hits:
              - {objectID: '1', points: 50}
              - {objectID: '2', points: 49}
              - {objectID: '3', points: null}
              - {objectID: '4', points: 70}
              - {objectID: '5', points: 90}
              - {objectID: '6'}
    output:
      posts:
        - id: 5
          type: story
          title: null
          url: null
          text_html: null
          author: null
          points: 90
          comment_count: null
          created_at: null
          discussion_url: 'https://news.ycombinator.com/item?id=5'
          story_id: null
          story_title: null
      total: 3
      next_page: null
