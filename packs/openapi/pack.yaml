# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: io.b3os/openapi
version: 1.0.1
title: OpenAPI
description: >-
  List, describe and call the operations of any API whose host serves an OpenAPI or Swagger
  description in JSON. Use it for a service that has no pack of its own.
keywords: [swagger, rest, custom api, spec]

hosts:
  - host: "{host}"
    reason: The connection's owner names the one host that serves both the description and the API.

connections:
  api:
    title: Host, description and credential
    description: Actions can call any operation that the description lists and the credential allows.
    hosts: ["{host}"]
    fields:
      host:
        title: Host
        description: >-
          The name in the API's address, without `https://` or a path, such as `api.example.com`.
          Add `:8443` for a port other than 443.
      description_path:
        title: Path of the description
        description: >-
          Where the host serves its OpenAPI or Swagger JSON. The API's documentation page usually
          links to it, as `/openapi.json` or `/v3/api-docs`.
        pattern: "^/[^# ]*$"
        default: /openapi.json
      base_path:
        title: Base path
        description: >-
          What comes before each operation's path, such as `/api/v2`. Leave it empty unless the
          description's own is wrong, as it can be behind a proxy.
        pattern: "^/[^?# ]*$"
        optional: true
    methods:
      bearer:
        title: Bearer token
        description: "Sends `Authorization: Bearer` and the token."
        fields:
          token:
            title: Token
            description: From the service's API or developer settings, without the word Bearer.
            secret: true
        auth: { type: header, name: Authorization, value: "Bearer {token}" }
      header:
        title: Key in a header
        fields:
          name:
            title: Header name
            description: As the service's documentation gives it, such as `X-API-Key`.
            pattern: "^[A-Za-z0-9_-]+$"
          key:
            title: Header value
            description: The key, with any word that the service wants before it, such as `Token`.
            secret: true
        auth: { type: header, name: "{name}", value: "{key}" }
      query:
        title: Key in the address
        fields:
          name:
            title: Parameter name
            description: As the service's documentation gives it, such as `api_key`.
            pattern: "^[A-Za-z0-9_.-]+$"
          key:
            title: Key
            description: From the service's API or developer settings.
            secret: true
        auth: { type: query, name: "{name}", value: "{key}" }
      basic:
        title: User name and password
        fields:
          username:
            title: User name
            description: The account's name. It is not kept secret, so do not put a key here.
          password:
            title: Password
            description: The account's password, or the API token that the service takes in its place.
            secret: true
        auth: { type: basic, username: "{username}", password: "{password}" }
      none:
        title: No credential
        description: For a public API.
        auth: { type: none }
