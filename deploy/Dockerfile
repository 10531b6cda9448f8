# docker build --file deploy/Dockerfile --tag b3pack .
FROM rust:1.100-slim-trixie AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path pack-cli --root /usr/local

FROM debian:trixie-slim
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 7700 --home-dir /data --create-home b3pack
COPY --from=build /usr/local/bin/b3pack /usr/local/bin/
USER b3pack
WORKDIR /data
ENV B3PACK_REGISTRY_LISTEN=0.0.0.0:7701 B3PACK_NODE_LISTEN=0.0.0.0:7700
EXPOSE 7700 7701
ENTRYPOINT ["b3pack"]
