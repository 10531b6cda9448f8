# yaml-language-server: $schema=../../../schemas/trigger.schema.json
title: Workflow finished
description: >-
  Fires when a GitHub Actions run ends, and again for each re-run. The webhook at GitHub must send the
  Workflow runs event.
type: webhook
connections: [webhook]

input_schema:
  type: object
  additionalProperties: false
  properties:
    repository:
      type: string
      pattern: ^[^/]+/[^/]+$
      description: Only this repository, as `example-org/website`. For a webhook that covers several.
    branch: { type: string, minLength: 1, description: "Only runs for a branch of this name, which may be in a fork." }
    conclusions:
      type: array
      minItems: 1
      items:
        type: string
        enum: [success, failure, cancelled, timed_out, skipped, neutral, action_required, stale, startup_failure]
      description: Only runs that end in one of these ways.

event_schema:
  type: object
  required: [repository, run_id, attempt, workflow, conclusion, branch, sha, url]
  properties:
    repository: { type: string, description: As `owner/name`. }
    run_id: { type: integer, description: What `list-workflow-jobs` takes. }
    attempt: { type: integer }
    workflow: { type: [string, "null"], description: The workflow's name. }
    conclusion: { type: [string, "null"], description: "Such as `success`, `failure` or `cancelled`." }
    branch: { type: [string, "null"] }
    sha: { type: string }
    url: { type: string }

webhook:
  signature: { type: hmac_sha256, secret: webhook.secret, header: X-Hub-Signature-256, prefix: sha256= }
  handshake:
    when: ${{ request.headers['x-github-event'] == 'ping' }}
    reply: { status: 200 }

filter: >-
  ${{ has(request.body.payload) ? refuse('set the content type of the webhook to application/json')
    : request.headers['x-github-event'] == 'workflow_run' && request.body.action == 'completed'
    && (!has(inputs.conclusions) || request.body.workflow_run.conclusion in inputs.conclusions)
    && (!has(inputs.branch) || inputs.branch == request.body.workflow_run.head_branch)
    && (!has(inputs.repository) || inputs.repository.lowerAscii() == request.body.repository.full_name.lowerAscii()) }}
key: ${{ request.headers['x-github-delivery'] }}
event:
  repository: ${{ request.body.repository.full_name }}
  run_id: ${{ request.body.workflow_run.id }}
  attempt: ${{ request.body.workflow_run.?run_attempt.orValue(1) }}
  workflow: ${{ request.body.workflow_run.name }}
  conclusion: ${{ request.body.workflow_run.conclusion }}
  branch: ${{ request.body.workflow_run.head_branch }}
  sha: ${{ request.body.workflow_run.head_sha }}
  url: ${{ request.body.workflow_run.html_url }}
