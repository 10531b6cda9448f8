description: An issue, without its description. A field that is unset or hidden is null.
type: object
required:
  - id
  - key
  - url
  - summary
  - issue_type
  - status
  - priority
  - assignee
  - labels
  - created_at
  - updated_at
properties:
  id: { type: string }
  key: { type: string, description: "What other actions take as `issue`, such as `PROJ-42`." }
  url: { type: string, description: The issue's web page. }
  summary: { type: [string, "null"] }
  issue_type: { type: [string, "null"], description: A name such as `Bug`. }
  status: { type: [string, "null"], description: A name such as `In Progress`. }
  priority: { type: [string, "null"], description: A name such as `High`. }
  assignee: { $ref: user.yaml }
  labels: { type: array, items: { type: string } }
  # Not `format: date-time`, because Jira writes the offset without a colon.
  created_at: { type: [string, "null"], description: Such as `2025-01-31T09:30:00.000+0000`. }
  updated_at: { type: [string, "null"], description: In the same form as `created_at`. }
