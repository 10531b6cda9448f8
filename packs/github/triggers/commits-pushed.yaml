# yaml-language-server: $schema=../../../schemas/trigger.schema.json
title: Commits pushed
description: >-
  Fires once for each push to a branch. Tags and deleted branches do not count. The webhook at GitHub must
  send the Pushes event.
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
    branch: { type: string, minLength: 1, description: "Only this branch, as `main`." }

event_schema:
  type: object
  required: [repository, branch, before, after, forced, pusher, url, commits]
  properties:
    repository: { type: string, description: As `owner/name`. }
    branch: { type: string }
    before: { type: string, description: The branch's commit before the push. All zeros for a new branch. }
    after: { type: string }
    forced: { type: boolean }
    pusher: { type: [string, "null"] }
    url: { type: string, description: A page that compares the two commits. }
    commits:
      type: array
      items:
        type: object
        required: [sha, message, url]
        properties: { sha: { type: string }, message: { type: string }, url: { type: string } }

webhook:
  signature: { type: hmac_sha256, secret: webhook.secret, header: X-Hub-Signature-256, prefix: sha256= }
  handshake:
    when: ${{ request.headers['x-github-event'] == 'ping' }}
    reply: { status: 200 }

filter: >-
  ${{ has(request.body.payload) ? refuse('set the content type of the webhook to application/json')
    : request.headers['x-github-event'] == 'push' && !request.body.deleted
    && request.body.ref.startsWith('refs/heads/')
    && (!has(inputs.branch) || request.body.ref == 'refs/heads/' + inputs.branch)
    && (!has(inputs.repository) || inputs.repository.lowerAscii() == request.body.repository.full_name.lowerAscii()) }}
key: ${{ request.headers['x-github-delivery'] }}
event:
  repository: ${{ request.body.repository.full_name }}
  branch: ${{ request.body.ref.substring(size('refs/heads/')) }}
  before: ${{ request.body.before }}
  after: ${{ request.body.after }}
  forced: ${{ request.body.forced }}
  pusher: ${{ request.body.?sender.?login.orValue(null) }}
  url: ${{ request.body.compare }}
  commits: "${{ request.body.commits.map(it, {'sha': it.id, 'message': it.message, 'url': it.url}) }}"
