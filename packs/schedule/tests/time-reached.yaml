# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: passes over a weekend
    input: {cron: 30 9 * * MON-FRI, time_zone: Europe/Berlin}
    now: "2027-01-08T12:00:00Z"
    output:
      events:
        - key: "2027-01-11T08:30:00Z"
          event:
            time: "2027-01-11T08:30:00Z"
            local_time: "2027-01-11T09:30:00+01:00"
            time_zone: Europe/Berlin

  - name: takes seconds as a first field
    input: {cron: '*/10 * * * * *', time_zone: UTC}
    now: "2027-01-04T12:00:00Z"
    output:
      events:
        - key: "2027-01-04T12:00:10Z"
          event:
            time: "2027-01-04T12:00:10Z"
            local_time: "2027-01-04T12:00:10Z"
            time_zone: UTC

  - name: fires on the day that has no 02:30
    input: {cron: 30 2 * * *, time_zone: Europe/Berlin}
    now: "2027-03-27T12:00:00Z"
    output:
      events:
        - key: "2027-03-28T01:00:00Z"
          event:
            time: "2027-03-28T01:00:00Z"
            local_time: "2027-03-28T03:00:00+02:00"
            time_zone: Europe/Berlin

  - name: fires once on the day that has 02:30 twice
    input: {cron: 30 2 * * *, time_zone: Europe/Berlin}
    now: "2027-10-31T00:30:00Z"
    output:
      events:
        - key: "2027-11-01T01:30:00Z"
          event:
            time: "2027-11-01T01:30:00Z"
            local_time: "2027-11-01T02:30:00+01:00"
            time_zone: Europe/Berlin

  - name: refuses what is not cron
    input: {cron: every day, time_zone: UTC}
    error: {code: input_invalid, message: not a cron expression}

  - name: refuses an unknown time zone
    input: {cron: 0 9 * * *, time_zone: Berlin}
    error: {code: input_invalid, message: no time zone}

  - name: matches either day field when both are restricted
    input: {cron: 0 0 1-31/2 * FRI, time_zone: UTC}
    now: '2027-01-04T12:00:00Z'
    output:
      events:
        - key: '2027-01-05T00:00:00Z'
          event: {time: '2027-01-05T00:00:00Z', local_time: '2027-01-05T00:00:00Z', time_zone: UTC}

  - name: matches both day fields when one starts with an asterisk
    input: {cron: 0 0 */2 * FRI, time_zone: UTC}
    now: '2027-01-04T12:00:00Z'
    output:
      events:
        - key: '2027-01-15T00:00:00Z'
          event: {time: '2027-01-15T00:00:00Z', local_time: '2027-01-15T00:00:00Z', time_zone: UTC}

  - name: refuses a step larger than its field's range
    input: {cron: '*/90 * * * *', time_zone: UTC}
    now: '2027-01-04T12:00:00Z'
    error: {code: input_invalid, message: minute}
