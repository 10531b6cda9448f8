# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: fails on a 200 for a rejected token
    action: search-issues
    input: {jql: project = PROJ, limit: 1, cursor: cGFnZTI=}
    exchanges:
      - request:
          method: GET
          url: 'https://example.atlassian.net/rest/api/3/search/jql'
          query:
            jql: project = PROJ
            maxResults: '1'
            fields: 'summary,issuetype,status,priority,assignee,labels,created,updated'
            nextPageToken: cGFnZTI=
        reply: {status: 200, headers: {X-Seraph-LoginReason: AUTHENTICATED_FAILED}, json: {issues: [], isLast: true}}
    error: {code: upstream_error, message: API token, cause: credential}

  - name: blames the token and not the issue for a 404
    action: delete-issue
    input: {issue: PROJ-42, delete_subtasks: true}
    exchanges:
      - request:
          method: DELETE
          url: 'https://example.atlassian.net/rest/api/3/issue/PROJ-42'
          query: {deleteSubtasks: 'true'}
        reply:
          status: 404
          headers: {X-Seraph-LoginReason: 'OUT, AUTHENTICATED_FAILED'}
          json: {errorMessages: [Issue does not exist.]}
    error: {code: upstream_error, message: API token, cause: credential, effect: none}

  - name: classifies a denied login as a credential error
    action: get-current-user
    exchanges:
      - request: {method: GET, url: 'https://example.atlassian.net/rest/api/3/myself'}
        reply: {status: 403, headers: {X-Seraph-LoginReason: AUTHENTICATION_DENIED}}
    error: {code: upstream_error, cause: credential}

  - name: reports that an anonymous write may have happened
    action: delete-issue
    input: {issue: PROJ-42, delete_subtasks: true}
    exchanges:
      - request:
          method: DELETE
          url: 'https://example.atlassian.net/rest/api/3/issue/PROJ-42'
          query: {deleteSubtasks: 'true'}
        reply: {status: 204, headers: {X-Seraph-LoginReason: AUTHENTICATED_FAILED}}
    error: {code: upstream_error, cause: credential, effect: maybe}

  - name: does not blame an accepted token
    action: delete-issue
    input: {issue: PROJ-42, delete_subtasks: true}
    exchanges:
      - request:
          method: DELETE
          url: 'https://example.atlassian.net/rest/api/3/issue/PROJ-42'
          query: {deleteSubtasks: 'true'}
        reply: {status: 404, headers: {X-Seraph-LoginReason: OK}, json: {errorMessages: [Issue does not exist.]}}
    error: {code: upstream_error, cause: request}
