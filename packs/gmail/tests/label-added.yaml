# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: fires for that label only
    input: {label_id: STARRED}
    cursor: "100"
    exchanges:
      - request:
          method: GET
          url: https://gmail.googleapis.com/gmail/v1/users/me/history
          query:
            startHistoryId: "100"
            historyTypes: labelAdded
            labelId: STARRED
            maxResults: "500"
        reply:
          json:
            history:
              - id: "101"
                labelsAdded: [{message: {id: a1}, labelIds: [STARRED]}]
              - id: "102"
                labelsAdded: [{message: {id: a1}, labelIds: [IMPORTANT]}]
            historyId: "120"
      - request:
          method: GET
          url: https://gmail.googleapis.com/gmail/v1/users/me/messages/a1
          query: {format: metadata, metadataHeaders: [From, To, Subject]}
        reply:
          json:
            id: a1
            threadId: t1
            labelIds: [INBOX]
            internalDate: "1799064000000"
            snippet: It&#39;s Q&amp;A time
            payload:
              headers:
                - {name: From, value: user@example.com}
                - {name: subject, value: Hello}
    output:
      cursor: "120"
      events:
        - key: a1:101
          event:
            id: a1
            thread_id: t1
            from: user@example.com
            to: null
            subject: Hello
            date: "2027-01-04T12:00:00Z"
            label_ids: [INBOX]
            snippet: It's Q&A time

  - name: uses the message's labels when the history has none
    input: {label_id: STARRED}
    cursor: '200'
    exchanges:
      - request:
          method: GET
          url: 'https://gmail.googleapis.com/gmail/v1/users/me/history'
          query: {startHistoryId: '200', historyTypes: labelAdded, labelId: STARRED, maxResults: '500'}
        reply:
          json:
            historyId: '210'
            history:
              - {id: '201', labelsAdded: [{message: {id: m1, threadId: t1}}, {message: {id: m2, threadId: t1}}]}
      - request:
          method: GET
          url: 'https://gmail.googleapis.com/gmail/v1/users/me/messages/m1'
          query: {format: metadata, metadataHeaders: [From, To, Subject]}
        reply: {json: {id: m1, threadId: t1, labelIds: [INBOX]}}
      - request:
          method: GET
          url: 'https://gmail.googleapis.com/gmail/v1/users/me/messages/m2'
          query: {format: metadata, metadataHeaders: [From, To, Subject]}
        reply: {json: {id: m2, threadId: t1, labelIds: [STARRED]}}
    output:
      cursor: '210'
      events:
        - key: 'm2:201'
          event:
            id: m2
            thread_id: t1
            from: null
            to: null
            subject: null
            date: null
            label_ids: [STARRED]
            snippet: ''
