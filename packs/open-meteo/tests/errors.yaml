# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: derives the delay of the minutely limit
    action: find-place
    input: {name: Exampleton, country_code: GB, language: fr, limit: 1}
    exchanges:
      - request:
          method: GET
          url: 'https://geocoding-api.open-meteo.com/v1/search'
          query: {name: Exampleton, countryCode: GB, language: fr, count: '1'}
        reply: {status: 429, json: {error: true, reason: Minutely API request limit exceeded.}}
    error: {code: upstream_error, cause: rate_limit, retry_after_ms: 60000}

  - name: derives the delay of the daily limit
    action: find-place
    input: {name: Exampleton, country_code: GB, language: fr, limit: 1}
    exchanges:
      - request:
          method: GET
          url: 'https://geocoding-api.open-meteo.com/v1/search'
          query: {name: Exampleton, countryCode: GB, language: fr, count: '1'}
        reply: {status: 429, json: {error: true, reason: Daily API request limit exceeded.}}
    error: {code: upstream_error, cause: rate_limit, retry_after_ms: 3600000}
