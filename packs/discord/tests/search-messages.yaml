# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: steps by the limit after a short page
    input:
      server_id: "101"
      query: rollback
      channel_id: "202"
      author_id: "404"
      sort: relevance
      limit: 2
      offset: 2
    exchanges:
      - request:
          method: GET
          url: https://discord.com/api/v10/guilds/101/messages/search
          query:
            content: rollback
            channel_id: "202"
            author_id: "404"
            sort_by: relevance
            limit: "2"
            offset: "2"
          headers: { Authorization: Bot test-token }
        reply:
          json:
            total_results: 5
            doing_deep_historical_index: false
            messages:
              - - id: "303"
                  channel_id: "202"
                  type: 0
                  hit: true
                  author: { id: "404", username: example-user }
                  content: The rollback is done.
                  timestamp: "2025-01-01T00:00:00.000000+00:00"
                  embeds: []
                  attachments: []
    output:
      messages:
        - id: "303"
          channel_id: "202"
          author: { id: "404", username: example-user, is_bot: false }
          content: The rollback is done.
          sent_at: "2025-01-01T00:00:00.000000+00:00"
          reply_to: null
          thread_id: null
          embeds: []
          attachments: []
      total: 5
      next_offset: 4

  - name: finds nothing
    input: { server_id: "101", query: rollback }
    exchanges:
      - request: &plain
          method: GET
          url: https://discord.com/api/v10/guilds/101/messages/search
          query: { content: rollback, sort_by: timestamp, limit: "25", offset: "0" }
        reply: { json: { total_results: 0, doing_deep_historical_index: false, messages: [] } }
    output: { messages: [], total: 0, next_offset: null }

  - name: fails while the index is not ready
    input: { server_id: "101", query: rollback }
    exchanges:
      - request: *plain
        reply:
          status: 202
          json: { message: No index yet, code: 110000, documents_indexed: 0, retry_after: 2 }
    error: { code: upstream_error, message: No index yet (code 110000), cause: outage, retry_after_ms: 2000 }
