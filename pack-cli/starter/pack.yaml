# yaml-language-server: $schema=.schemas/pack.schema.json
format: 1
name: PACK_NAME
version: 1.0.0
title: "PACK_TITLE"
description: Items in the Example service.

connections:
  token:
    title: API token
    hosts: [api.example.com]
    fields:
      token: { secret: true }
    auth: { type: header, name: Authorization, value: "Bearer {token}" }

http:
  base_url: https://api.example.com
  headers: { Accept: application/json }

# Every host that the pack may reach. Once it is published, adding one takes a major version.
hosts:
  - api.example.com
