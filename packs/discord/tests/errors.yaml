# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: reads a fractional delay from the body
    action: list-servers
    input: {limit: 1, after: '100000000000000000'}
    exchanges:
      - request:
          method: GET
          url: 'https://discord.com/api/v10/users/@me/guilds'
          query: {limit: '1', after: '100000000000000000', with_counts: 'true'}
        reply: {status: 429, json: {message: You are being rate limited., retry_after: 90.5, global: false}}
    error: {code: upstream_error, cause: rate_limit, retry_after_ms: 90500}
