# A registry and a node on one PostgreSQL. In this folder, with POSTGRES_PASSWORD in `.env`, once:
#
#   b3pack key new root.key
#   docker compose run --rm --env ROOT="$(cat root.key)" registry \
#     registry init /data --origin packs.example.com --root-key env:ROOT
#   docker compose run --rm --no-TTY --entrypoint cat registry /data/trust.toml > trust.toml
#
# Then `docker compose up`. For a bucket, give the registry B3PACK_STORE and the AWS_ variables.

x-server: &server
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  depends_on:
    postgres: { condition: service_healthy }

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: b3pack
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, b3pack]
      interval: 2s
      retries: 30

  registry:
    <<: *server
    command: registry serve /data
    environment:
      B3PACK_DATABASE: postgres://b3pack@postgres/b3pack
      PGPASSWORD: ${POSTGRES_PASSWORD}
    volumes: [registry:/data]
    ports: ["127.0.0.1:7701:7701"]

  node:
    <<: *server
    command: node serve /data --registry http://registry:7701 --trust /etc/trust.toml
    environment:
      B3PACK_NODE_DATABASE: postgres://b3pack@postgres/b3pack
      PGPASSWORD: ${POSTGRES_PASSWORD}
      B3PACK_NODE_PUBLIC_URL: http://127.0.0.1:7700
    volumes: [node:/data, ./trust.toml:/etc/trust.toml:ro]
    ports: ["127.0.0.1:7700:7700"]
    # A call in flight may take a minute.
    stop_grace_period: 70s

volumes:
  postgres:
  registry:
  node:
