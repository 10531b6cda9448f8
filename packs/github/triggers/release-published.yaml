# yaml-language-server: $schema=../../../schemas/trigger.schema.json
title: Release published
description: >-
  Fires when a release or a pre-release is published. The webhook at GitHub must send the Releases event.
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

event_schema:
  type: object
  required: [repository, tag, name, body, prerelease, url, author]
  properties:
    repository: { type: string, description: As `owner/name`. }
    tag: { type: string }
    name: { type: [string, "null"] }
    body: { type: [string, "null"], description: The release notes. }
    prerelease: { type: boolean }
    url: { type: string }
    author: { type: [string, "null"] }

webhook:
  signature: { type: hmac_sha256, secret: webhook.secret, header: X-Hub-Signature-256, prefix: sha256= }
  handshake:
    when: ${{ request.headers['x-github-event'] == 'ping' }}
    reply: { status: 200 }

filter: >-
  ${{ has(request.body.payload) ? refuse('set the content type of the webhook to application/json')
    : request.headers['x-github-event'] == 'release' && request.body.action == 'published'
    && (!has(inputs.repository) || inputs.repository.lowerAscii() == request.body.repository.full_name.lowerAscii()) }}
key: ${{ request.headers['x-github-delivery'] }}
event:
  repository: ${{ request.body.repository.full_name }}
  tag: ${{ request.body.release.tag_name }}
  name: ${{ request.body.release.?name.orValue(null) }}
  body: ${{ request.body.release.?body.orValue(null) }}
  prerelease: ${{ request.body.release.prerelease }}
  url: ${{ request.body.release.html_url }}
  author: ${{ request.body.release.?author.?login.orValue(null) }}
