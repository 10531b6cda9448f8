# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: io.b3os/s3
version: 1.1.0
title: S3
description: >-
  List, read, upload, copy and delete files in the buckets of Amazon S3 or a compatible store, such
  as Cloudflare R2, Backblaze B2, MinIO or SeaweedFS.
keywords: [aws, amazon, object storage, cloud storage, buckets, files, blobs]

hosts:
  - host: "{host}"
    reason: >-
      Each AWS region and each compatible store has its own endpoint, which the connection names.
      The bucket goes in the path, so no other host is needed.

connections:
  store:
    title: S3 access key
    description: Actions run with the key's permissions, on the buckets behind one endpoint.
    hosts: ["{host}"]
    base_url: https://{host}
    fields:
      host:
        title: Endpoint
        description: >-
          The host name, without `https://` or a bucket. On AWS it is `s3.REGION.amazonaws.com`.
          Another store shows it as its S3 endpoint, which may have a port.
      region:
        title: Region
        description: >-
          On AWS, the region in the endpoint, such as `eu-west-1`. Cloudflare R2 takes `auto`, and
          most stores without regions take `us-east-1`.
        pattern: ^[A-Za-z0-9_-]+$
        default: us-east-1
      access_key_id:
        title: Access key ID
        description: On AWS, create an access key under IAM, Users, Security credentials.
      secret_access_key:
        title: Secret access key
        description: Shown once, when the access key is created.
        secret: true
      session_token:
        title: Session token
        description: Only for temporary credentials, such as those from AWS STS.
        secret: true
        optional: true
    auth: { type: aws_sigv4, service: s3, region: "{region}" }

http:
  error: >-
    ${{ [response.body.?Error.?Code, response.body.?Error.?Message, response.body.?Error.?Endpoint]
      .map(part, part.orValue('')).filter(part, part != '').join(': ') }}
  errors:
    # An Error document can come inside a 200. A stored object can be one too, but its response has an ETag header.
    - when: >-
        ${{ (response.status >= 400 || response.status == 200 && !('etag' in response.headers))
          && response.body.Error.Code == 'SlowDown' }}
      cause: rate_limit
    - when: ${{ response.status == 200 && !('etag' in response.headers) && has(response.body.Error) }}
      cause: outage
    - when: >-
        ${{ response.status >= 400 && response.body.Error.Code in ['ExpiredToken', 'InvalidToken',
          'TokenRefreshRequired', 'InvalidAccessKeyId', 'SignatureDoesNotMatch'] }}
      cause: credential
    - when: >-
        ${{ response.status >= 400
          && response.body.Error.Code in ['RequestTimeout', 'OperationAborted', 'ConditionalRequestConflict'] }}
      cause: outage
      effect: none
