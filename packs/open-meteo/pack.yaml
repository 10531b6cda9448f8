# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: io.b3os/open-meteo
version: 1.0.1
title: Open-Meteo
description: >-
  Weather now, forecasts, past weather and air quality for any place. It needs no account, and is
  free for non-commercial use.
keywords: [weather, meteorology, climate]

hosts:
  - host: api.open-meteo.com
    reason: Current weather and forecasts.
  - host: archive-api.open-meteo.com
    reason: Past weather.
  - host: air-quality-api.open-meteo.com
    reason: Air quality and pollen.
  - host: geocoding-api.open-meteo.com
    reason: Turns a place's name into the coordinates that the other hosts take.

http:
  base_url: https://api.open-meteo.com/v1
  error: ${{ response.body.?reason.orValue('') }}
  errors:
    # Only `reason` says which limit was exceeded.
    - when: ${{ response.status == 429 && response.body.reason.matches('^(Minutely|Hourly|Daily) ') }}
      cause: rate_limit
      retry_after_seconds: "${{ response.body.reason.startsWith('Minutely') ? 60 : 3600 }}"
