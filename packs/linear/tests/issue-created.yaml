# yaml-language-server: $schema=../../../schemas/test.schema.json
# The signatures were computed with Python's `hmac`.
cases:
  - name: takes a signed delivery
    now: "2027-01-04T12:00:00Z"
    input: {team: eng}
    delivery: &signed
      headers:
        Linear-Signature: d97c8c3179190a64620d49a4d79453f0256285c215197906a425fb4b47953b4c
      json:
        type: Issue
        action: create
        webhookTimestamp: 1799064000250
        data:
          id: issue-1
          identifier: ENG-42
          title: Sign-in fails
          url: https://linear.app/example/issue/ENG-42
          team: {key: ENG}
          stateId: state-2
          state: {name: Todo, type: unstarted}
          priorityLabel: High
          labels: [{name: Bug}]
          updatedAt: "2027-01-04T11:59:59.000Z"
        actor: {name: Example User}
    output: &accepted
      status: 200
      events:
        - key: issue-1
          event:
            id: issue-1
            key: ENG-42
            title: Sign-in fails
            description: null
            url: https://linear.app/example/issue/ENG-42
            team: ENG
            status: Todo
            status_type: unstarted
            priority: High
            assignee: null
            labels: [Bug]
            actor: Example User

  - name: refuses another secret
    now: "2027-01-04T12:00:00Z"
    delivery:
      headers:
        Linear-Signature: e1cf1d8fb1640c973e7c66a19d4b8ec5005a1c401e53f2ec41fe79491f3a2027
      json:
        type: Issue
        action: create
        webhookTimestamp: 1799064000250
        data: {}
    error: {code: signature_invalid, message: does not fit}

  - name: refuses a delivery that is more than eight hours old
    now: "2027-01-04T20:00:00Z"
    delivery:
      headers:
        Linear-Signature: 852f017141de7644e8dedfae40c0218ed2d1f09b4c327de0a4b56f66d90c9036
      json:
        type: Issue
        action: create
        webhookTimestamp: 1799063939250
        data: {}
    error: {code: signature_invalid, message: seconds from now}

  - name: passes over an update
    delivery:
      json:
        type: Issue
        action: update
        webhookTimestamp: 1799064000250
        data: {}
    output: {status: 200, events: []}

  - name: passes over another team
    input: {team: ENG}
    delivery:
      json:
        type: Issue
        action: create
        webhookTimestamp: 1799064000250
        data: {team: {key: OPS}}
    output: {status: 200, events: []}

  - name: accepts the last retry, with the key of the first delivery
    now: "2027-01-04T19:02:00Z"
    input: {team: eng}
    delivery: *signed
    output: *accepted
