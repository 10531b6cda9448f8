description: An issue or pull request, without its text.
type: object
required:
  - number
  - title
  - state
  - state_reason
  - url
  - author
  - labels
  - assignees
  - milestone
  - comment_count
  - is_pull_request
  - created_at
  - updated_at
  - closed_at
properties:
  number: { type: integer, description: What other actions take as `issue_number`. }
  title: { type: string }
  state: { type: string, description: Either `open` or `closed`. }
  state_reason:
    type: [string, "null"]
    description: Why the state last changed, such as `completed` or `not_planned`.
  url: { type: string, description: The issue's web page. }
  author: { type: [string, "null"], description: The login of the account that opened it. }
  labels: { type: array, items: { type: string }, description: Label names. }
  assignees: { type: array, items: { type: string }, description: Logins. }
  milestone:
    type: [object, "null"]
    required: [number, title]
    properties:
      number: { type: integer }
      title: { type: string }
  comment_count: { type: integer }
  is_pull_request: { type: boolean }
  created_at: { type: string, format: date-time }
  updated_at: { type: string, format: date-time }
  closed_at: { type: [string, "null"], format: date-time }
