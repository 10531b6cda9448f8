# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: io.b3os/webhook
version: 1.0.1
title: Webhook
description: Start an automation with an HTTP request from any program or service. It reaches no host.
keywords: [http, callback, incoming]

connections:
  webhook:
    title: Signing secret
    description: Checks who sent a request. It is sent nowhere.
    hosts: []
    fields:
      secret:
        title: Secret
        description: A long random text that the sender also has, such as the output of `openssl rand -hex 32`.
        secret: true
    auth: { type: none }

allow:
  - rule: webhook_unsigned
    for: request-received
    reason: It serves senders that cannot sign. `signed-request-received` is the trigger that verifies a signature.
