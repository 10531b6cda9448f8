# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: classifies userRateLimitExceeded as a rate limit
    action: get-event
    input: {calendar_id: team@example.com, event_id: event0001}
    exchanges:
      - request:
          method: GET
          url: 'https://www.googleapis.com/calendar/v3/calendars/team%40example.com/events/event0001'
        reply:
          status: 403
          json: {error: {code: 403, message: User Rate Limit Exceeded, errors: [{reason: userRateLimitExceeded}]}}
    error: {code: upstream_error, cause: rate_limit, status: 403}

  - name: waits an hour for a daily quota
    action: get-event
    input: {calendar_id: team@example.com, event_id: event0001}
    exchanges:
      - request:
          method: GET
          url: 'https://www.googleapis.com/calendar/v3/calendars/team%40example.com/events/event0001'
        reply:
          status: 403
          json: {error: {code: 403, message: Daily Limit Exceeded, errors: [{reason: dailyLimitExceeded}]}}
    error: {code: upstream_error, cause: rate_limit, retry_after_ms: 3600000}

  - name: classifies another 403 as a permission error
    action: get-event
    input: {calendar_id: team@example.com, event_id: event0001}
    exchanges:
      - request:
          method: GET
          url: 'https://www.googleapis.com/calendar/v3/calendars/team%40example.com/events/event0001'
        reply:
          status: 403
          json: {error: {code: 403, message: Insufficient Permission, errors: [{reason: insufficientPermissions}]}}
    error: {code: upstream_error, cause: permission}

  - name: classifies a rate limit in a script
    action: find-free-time
    input:
      from: '2027-03-01T08:00:00Z'
      to: '2027-03-01T17:00:00+01:00'
      calendars: [primary, guest@example.com, outsider@example.org]
      min_minutes: 60
      time_zone: Europe/Paris
    exchanges:
      - request: {method: POST, url: 'https://www.googleapis.com/calendar/v3/freeBusy'}
        reply:
          status: 403
          json: {error: {code: 403, message: Rate Limit Exceeded, errors: [{reason: rateLimitExceeded}]}}
    error: {code: upstream_error, message: Rate Limit Exceeded, cause: rate_limit, status: 403}
