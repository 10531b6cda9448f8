# yaml-language-server: $schema=../../../schemas/action.schema.json
title: List issues
description: >-
  List one page of a GitHub repository's issues, by default the open ones, newest first. Filter by
  state, label, person, milestone or time. Pull requests are listed too, marked by
  `is_pull_request`. To search by words, use `search-issues`; for an issue's text, `get-issue`.
effect: read
keywords: [find, filter, bugs, tickets, backlog]
connections: [token]

input_schema:
  type: object
  required: [owner, repo]
  additionalProperties: false
  properties:
    owner:
      type: string
      minLength: 1
      description: The user or organisation, which is `example-org` in `example-org/website`.
    repo:
      type: string
      minLength: 1
      description: The repository's name alone, which is `website` in `example-org/website`.
    state:
      type: string
      enum: [open, closed, all]
      default: open
      description: The state that issues must be in.
    labels:
      type: array
      minItems: 1
      items: { type: string }
      description: Label names. An issue must have all of them.
    assignee:
      type: string
      description: The assignee's login, `none` for unassigned issues, or `*` for assigned ones.
    creator: { type: string, description: The login of the account that opened the issue. }
    mentioned: { type: string, description: A login that the issue mentions. }
    milestone:
      type: [integer, string]
      description: A milestone's number, `none` for issues in no milestone, or `*` for any.
    since:
      type: string
      format: date-time
      description: Keep only issues updated since this time, such as `2025-01-31T00:00:00Z`.
    sort:
      type: string
      enum: [created, updated, comments]
      default: created
      description: Order by time of creation, time of last update, or number of comments.
    direction:
      type: string
      enum: [asc, desc]
      default: desc
      description: With `desc`, the newest or most commented come first.
    per_page:
      type: integer
      minimum: 1
      maximum: 100
      default: 30
      description: The most issues to return.
    page:
      type: integer
      minimum: 1
      default: 1
      description: >-
        The previous call's `next_page`. GitHub refuses high page numbers in a large repository, so
        prefer `cursor`.
    cursor:
      type: string
      minLength: 1
      description: To go on, give the previous call's `next_cursor` and keep the other inputs. It overrides `page`.

output_schema:
  type: object
  required: [issues, next_page, next_cursor]
  properties:
    issues:
      type: array
      items: { $ref: ../schemas/issue.yaml }
    next_page:
      type: [integer, "null"]
      description: The `page` to ask for next, or null if this is the last.
    next_cursor:
      type: [string, "null"]
      description: The `cursor` for the next page. Null on the last page, or if GitHub offers only `next_page`.

examples:
  - title: Open bugs that nobody has taken
    input: { owner: example-org, repo: website, labels: [bug], assignee: none }

http:
  method: GET
  path: "/repos/${{ inputs.owner }}/${{ inputs.repo }}/issues"
  query:
    state: ${{ inputs.state }}
    labels: ${{ inputs.?labels }}
    assignee: ${{ inputs.?assignee }}
    creator: ${{ inputs.?creator }}
    mentioned: ${{ inputs.?mentioned }}
    milestone: ${{ inputs.?milestone }}
    since: ${{ inputs.?since }}
    sort: ${{ inputs.sort }}
    direction: ${{ inputs.direction }}
    per_page: ${{ inputs.per_page }}
    page: "${{ has(inputs.cursor) ? null : inputs.page }}"
    after: ${{ inputs.?cursor }}
  comma_joined: [labels]
  paginate: { type: link, param: after, items: "${{ response.body }}", max_pages: 1 }
  errors:
    - when: ${{ response.status == 422 && response.body.message.contains('cursor based pagination') }}
      cause: request
      message: GitHub refuses this `page` in a large repository; pass each call's `next_cursor` as `cursor` instead

result:
  issues: >-
    ${{ response.body.map(issue, {
      'number': issue.number,
      'title': issue.title,
      'state': issue.state,
      'state_reason': issue.?state_reason.orValue(null),
      'url': issue.html_url,
      'author': issue.user == null ? null : issue.user.login,
      'labels': issue.labels.filter(label, has(label.name)).map(label, label.name),
      'assignees': issue.?assignees.orValue(null) == null
        ? [] : issue.assignees.map(user, user.login),
      'milestone': issue.milestone == null
        ? null : {'number': issue.milestone.number, 'title': issue.milestone.title},
      'comment_count': issue.comments,
      'is_pull_request': has(issue.pull_request),
      'created_at': issue.created_at,
      'updated_at': issue.updated_at,
      'closed_at': issue.closed_at
    }) }}
  next_page: >-
    ${{ response.headers.?link.orValue('').contains('rel="next"') ? inputs.page + 1 : null }}
  # Without an `after` in the link, `response.next` is the link's URL.
  next_cursor: "${{ response.next == null || response.next.contains('://') ? null : response.next }}"
