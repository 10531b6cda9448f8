# yaml-language-server: $schema=../../../schemas/test.schema.json
# The signatures were computed with Python's `hmac`.
cases:
  - name: takes a signed delivery
    now: "2027-01-04T12:00:00Z"
    input: {team: ENG}
    delivery: &signed
      headers:
        Linear-Signature: a0c15abb15b70e509f6aa90feec5405791ba2da6045e6f1dc5b37477b8c0920c
      json:
        type: Comment
        action: create
        webhookTimestamp: 1799064000250
        data:
          id: comment-1
          body: Fixed.
          userId: user-1
          user: {name: Example User}
          issue:
            id: issue-1
            identifier: ENG-42
            title: Sign-in fails
            team: {key: ENG}
        url: https://linear.app/example/issue/ENG-42#comment-1
    output: &accepted
      status: 200
      events:
        - key: comment-1
          event:
            id: comment-1
            body: Fixed.
            url: https://linear.app/example/issue/ENG-42#comment-1
            author: Example User
            author_id: user-1
            issue_key: ENG-42
            issue_title: Sign-in fails

  - name: passes over the ignored person
    input: {ignore_user_id: user-1}
    delivery:
      json:
        type: Comment
        action: create
        webhookTimestamp: 1799064000250
        data:
          id: comment-1
          body: Fixed.
          userId: user-1
          user: {name: Example User}
          issue:
            id: issue-1
            identifier: ENG-42
            title: Sign-in fails
            team: {key: ENG}
    output: {status: 200, events: []}

  - name: passes over a comment on a document
    delivery:
      json:
        type: Comment
        action: create
        webhookTimestamp: 1799064000250
        data: {id: comment-2, issue: null}
    output: {status: 200, events: []}

  - name: accepts the last retry, with the key of the first delivery
    now: "2027-01-04T19:02:00Z"
    input: {team: ENG}
    delivery: *signed
    output: *accepted
