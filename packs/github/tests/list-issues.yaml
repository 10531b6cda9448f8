# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: lists a first page and names the next
    input: { owner: example-org, repo: website, per_page: 2 }
    exchanges:
      - request:
          method: GET
          url: https://api.github.com/repos/example-org/website/issues
          query: { state: open, sort: created, direction: desc, per_page: "2", page: "1" }
          headers:
            Authorization: Bearer test-token
            Accept: application/vnd.github+json
            X-GitHub-Api-Version: "2022-11-28"
            User-Agent: b3os-github-pack
        reply:
          headers:
            Link: <https://api.github.com/repositories/7/issues?per_page=2&page=2>; rel="next"
          json:
            - number: 42
              title: Sign-in fails
              body: It returns 500.
              state: open
              state_reason: null
              html_url: https://github.com/example-org/website/issues/42
              user: { login: example-user, id: 1 }
              labels: [{ id: 5, name: bug, description: null }]
              assignee: { login: example-dev, id: 2 }
              assignees: [{ login: example-dev, id: 2 }]
              milestone: { id: 900, number: 3, title: Launch, due_on: null }
              comments: 0
              created_at: "2025-01-30T09:00:00Z"
              updated_at: "2025-01-31T09:30:00Z"
              closed_at: null
            - number: 41
              title: Fix sign-in
              body: null
              state: open
              state_reason: null
              html_url: https://github.com/example-org/website/pull/41
              user: null
              labels: []
              assignee: null
              assignees: []
              milestone: null
              comments: 0
              created_at: "2025-01-30T09:00:00Z"
              updated_at: "2025-01-31T09:30:00Z"
              closed_at: null
              pull_request: { url: "https://api.github.com/repos/example-org/website/pulls/41", merged_at: null }
    output:
      issues:
        - number: 42
          title: Sign-in fails
          state: open
          state_reason: null
          url: https://github.com/example-org/website/issues/42
          author: example-user
          labels: [bug]
          assignees: [example-dev]
          milestone: { number: 3, title: Launch }
          comment_count: 0
          is_pull_request: false
          created_at: "2025-01-30T09:00:00Z"
          updated_at: "2025-01-31T09:30:00Z"
          closed_at: null
        - number: 41
          title: Fix sign-in
          state: open
          state_reason: null
          url: https://github.com/example-org/website/pull/41
          author: null
          labels: []
          assignees: []
          milestone: null
          comment_count: 0
          is_pull_request: true
          created_at: "2025-01-30T09:00:00Z"
          updated_at: "2025-01-31T09:30:00Z"
          closed_at: null
      next_page: 2
      next_cursor: null

  - name: sends every filter, and ends when no link is next
    input:
      owner: example-org
      repo: website
      state: all
      labels: [bug, help wanted]
      assignee: "*"
      creator: example-user
      mentioned: example-dev
      milestone: 3
      since: "2025-01-31T00:00:00+01:00"
      sort: updated
      direction: asc
      page: 2
    exchanges:
      - request:
          method: GET
          url: https://api.github.com/repos/example-org/website/issues
          query:
            state: all
            labels: bug,help wanted
            assignee: "*"
            creator: example-user
            mentioned: example-dev
            milestone: "3"
            since: "2025-01-31T00:00:00+01:00"
            sort: updated
            direction: asc
            per_page: "30"
            page: "2"
        reply:
          headers:
            Link: <https://api.github.com/repositories/7/issues?page=1>; rel="prev"
          json: []
    output: { issues: [], next_page: null, next_cursor: null }

  - name: ends when there is no Link header
    input: { owner: example-org, repo: website }
    exchanges:
      - request:
          method: GET
          url: https://api.github.com/repos/example-org/website/issues
          query: { state: open, sort: created, direction: desc, per_page: "30", page: "1" }
        reply: { json: [] }
    output: { issues: [], next_page: null, next_cursor: null }

  - name: 'sends the cursor as after, and returns the cursor of the next link'
    input: {owner: example-org, repo: website, cursor: Y3Vyc29yOjE=}
    exchanges:
      - request:
          method: GET
          url: 'https://api.github.com/repos/example-org/website/issues'
          query: {state: open, sort: created, direction: desc, per_page: '30', after: Y3Vyc29yOjE=}
        reply:
          headers:
            Link: '<https://api.github.com/repositories/7/issues?before=YQ%3D%3D>; rel="prev", <https://api.github.com/repositories/7/issues?after=Y3Vyc29yOjI%3D&page=2>; rel="next"'
          json: []
    output: {issues: [], next_page: 2, next_cursor: Y3Vyc29yOjI=}

  - name: names cursor when GitHub refuses a page number
    input: {owner: example-org, repo: website, page: 400}
    exchanges:
      - request:
          method: GET
          url: 'https://api.github.com/repos/example-org/website/issues'
          query: {state: open, sort: created, direction: desc, per_page: '30', page: '400'}
        reply:
          status: 422
          json:
            message: 'Pagination with the page parameter is not supported for large datasets, please use cursor based pagination (after/before)'
    error: {code: upstream_error, message: '`next_cursor` as `cursor`', cause: request}
