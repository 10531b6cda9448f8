# yaml-language-server: $schema=../../../schemas/test.schema.json
# The signatures were computed with Python's `hmac`.
cases:
  - name: takes a signed delivery
    now: "2027-01-04T12:00:00Z"
    input: {status: todo}
    delivery: &signed
      headers:
        Linear-Signature: f527481107447a8ce225b00db0dcb724f62f3deb1d5659235101fc9d15b378ed
      json:
        type: Issue
        action: update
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
        updatedFrom: {stateId: state-1}
    output: &accepted
      status: 200
      events:
        - key: issue-1:state-2:2027-01-04T11:59:59.000Z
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
            previous_status_id: state-1

  - name: passes over another change
    delivery:
      json:
        type: Issue
        action: update
        webhookTimestamp: 1799064000250
        data: {}
        updatedFrom: {title: Old}
    output: {status: 200, events: []}

  - name: passes over another status
    input: {status: Done}
    delivery:
      json:
        type: Issue
        action: update
        webhookTimestamp: 1799064000250
        data: {state: {name: Todo}}
        updatedFrom: {stateId: state-1}
    output: {status: 200, events: []}

  - name: accepts the last retry, with the key of the first delivery
    now: "2027-01-04T19:02:00Z"
    input: {status: todo}
    delivery: *signed
    output: *accepted
