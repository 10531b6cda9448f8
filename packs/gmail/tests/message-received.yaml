# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: starts at the mailbox's newest record
    exchanges:
      - request:
          method: GET
          url: https://gmail.googleapis.com/gmail/v1/users/me/profile
        reply: {json: {historyId: "900"}}
      - request:
          method: GET
          url: https://gmail.googleapis.com/gmail/v1/users/me/history
          query:
            startHistoryId: "900"
            historyTypes: messageAdded
            labelId: INBOX
            maxResults: "500"
        reply: {json: {historyId: "900"}}
    output: {cursor: "900", events: []}

  - name: reads each new message of every page
    cursor: "100"
    exchanges:
      - request:
          method: GET
          url: https://gmail.googleapis.com/gmail/v1/users/me/history
          query:
            startHistoryId: "100"
            historyTypes: messageAdded
            labelId: INBOX
            maxResults: "500"
        reply:
          json:
            history:
              - id: "101"
                messagesAdded: [{message: {id: a1, labelIds: [INBOX]}}]
            nextPageToken: p2
            historyId: "120"
      - request:
          method: GET
          url: https://gmail.googleapis.com/gmail/v1/users/me/history
          query:
            startHistoryId: "100"
            historyTypes: messageAdded
            labelId: INBOX
            maxResults: "500"
            pageToken: p2
        reply:
          json:
            history:
              - {id: "102"}
              - id: "103"
                messagesAdded: [{message: {id: a2, labelIds: [INBOX]}}]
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
      - request:
          method: GET
          url: https://gmail.googleapis.com/gmail/v1/users/me/messages/a2
          query: {format: metadata, metadataHeaders: [From, To, Subject]}
        reply:
          json:
            id: a2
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
        - key: a1
          event:
            id: a1
            thread_id: t1
            from: user@example.com
            to: null
            subject: Hello
            date: "2027-01-04T12:00:00Z"
            label_ids: [INBOX]
            snippet: It's Q&A time
        - key: a2
          event:
            id: a2
            thread_id: t1
            from: user@example.com
            to: null
            subject: Hello
            date: "2027-01-04T12:00:00Z"
            label_ids: [INBOX]
            snippet: It's Q&A time

  - name: moves on when nothing is new
    cursor: "100"
    exchanges:
      - request:
          method: GET
          url: https://gmail.googleapis.com/gmail/v1/users/me/history
          query:
            startHistoryId: "100"
            historyTypes: messageAdded
            labelId: INBOX
            maxResults: "500"
        reply: {json: {historyId: "130"}}
    output: {cursor: "130", events: []}

  - name: passes over drafts, its own mail and a message that is gone
    cursor: "100"
    exchanges:
      - request:
          method: GET
          url: https://gmail.googleapis.com/gmail/v1/users/me/history
          query:
            startHistoryId: "100"
            historyTypes: messageAdded
            labelId: INBOX
            maxResults: "500"
        reply:
          json:
            history:
              - id: "101"
                messagesAdded: [{message: {id: a1, labelIds: [DRAFT]}}]
              - id: "102"
                messagesAdded: [{message: {id: a2, labelIds: [SENT, INBOX]}}]
              - id: "103"
                messagesAdded: [{message: {id: a3, labelIds: [INBOX]}}]
            historyId: "120"
      - request:
          method: GET
          url: https://gmail.googleapis.com/gmail/v1/users/me/messages/a3
          query: {format: metadata, metadataHeaders: [From, To, Subject]}
        reply: {status: 404}
    output: {cursor: "120", events: []}

  - name: counts its own mail if asked
    input: {include_sent: true}
    cursor: "100"
    exchanges:
      - request:
          method: GET
          url: https://gmail.googleapis.com/gmail/v1/users/me/history
          query:
            startHistoryId: "100"
            historyTypes: messageAdded
            labelId: INBOX
            maxResults: "500"
        reply:
          json:
            history:
              - id: "102"
                messagesAdded: [{message: {id: a2, labelIds: [SENT, INBOX]}}]
            historyId: "120"
      - request:
          method: GET
          url: https://gmail.googleapis.com/gmail/v1/users/me/messages/a2
          query: {format: metadata, metadataHeaders: [From, To, Subject]}
        reply:
          json:
            id: a2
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
        - key: a2
          event:
            id: a2
            thread_id: t1
            from: user@example.com
            to: null
            subject: Hello
            date: "2027-01-04T12:00:00Z"
            label_ids: [INBOX]
            snippet: It's Q&A time

  - name: starts again when the history is gone
    cursor: "5"
    exchanges:
      - request:
          method: GET
          url: https://gmail.googleapis.com/gmail/v1/users/me/history
          query:
            startHistoryId: "5"
            historyTypes: messageAdded
            labelId: INBOX
            maxResults: "500"
        reply: {status: 404, json: {error: {message: Not found}}}
      - request:
          method: GET
          url: https://gmail.googleapis.com/gmail/v1/users/me/profile
        reply: {json: {historyId: "900"}}
      - request:
          method: GET
          url: https://gmail.googleapis.com/gmail/v1/users/me/history
          query:
            startHistoryId: "900"
            historyTypes: messageAdded
            labelId: INBOX
            maxResults: "500"
        reply: {json: {historyId: "900"}}
    output: {cursor: "900", events: []}

  - name: skips sent mail and drafts when the history has no labels
    cursor: '200'
    exchanges:
      - request:
          method: GET
          url: 'https://gmail.googleapis.com/gmail/v1/users/me/history'
          query: {startHistoryId: '200', historyTypes: messageAdded, labelId: INBOX, maxResults: '500'}
        reply:
          json:
            historyId: '210'
            history:
              - id: '201'
                messagesAdded:
                  - {message: {id: m1, threadId: t1}}
                  - {message: {id: m2, threadId: t1}}
                  - {message: {id: m3, threadId: t1}}
      - request:
          method: GET
          url: 'https://gmail.googleapis.com/gmail/v1/users/me/messages/m1'
          query: {format: metadata, metadataHeaders: [From, To, Subject]}
        reply: {json: {id: m1, threadId: t1, labelIds: [INBOX, SENT]}}
      - request:
          method: GET
          url: 'https://gmail.googleapis.com/gmail/v1/users/me/messages/m2'
          query: {format: metadata, metadataHeaders: [From, To, Subject]}
        reply: {json: {id: m2, threadId: t1, labelIds: [DRAFT]}}
      - request:
          method: GET
          url: 'https://gmail.googleapis.com/gmail/v1/users/me/messages/m3'
          query: {format: metadata, metadataHeaders: [From, To, Subject]}
        reply: {json: {id: m3, threadId: t1, labelIds: [INBOX]}}
    output:
      cursor: '210'
      events:
        - key: m3
          event:
            id: m3
            thread_id: t1
            from: null
            to: null
            subject: null
            date: null
            label_ids: [INBOX]
            snippet: ''

  - name: fires for sent mail with include_sent when the history has no labels
    input: {include_sent: true}
    cursor: '200'
    exchanges:
      - request:
          method: GET
          url: 'https://gmail.googleapis.com/gmail/v1/users/me/history'
          query: {startHistoryId: '200', historyTypes: messageAdded, labelId: INBOX, maxResults: '500'}
        reply:
          json:
            historyId: '210'
            history:
              - id: '201'
                messagesAdded:
                  - {message: {id: m1, threadId: t1}}
                  - {message: {id: m2, threadId: t1}}
                  - {message: {id: m3, threadId: t1}}
      - request:
          method: GET
          url: 'https://gmail.googleapis.com/gmail/v1/users/me/messages/m1'
          query: {format: metadata, metadataHeaders: [From, To, Subject]}
        reply: {json: {id: m1, threadId: t1, labelIds: [INBOX, SENT]}}
      - request:
          method: GET
          url: 'https://gmail.googleapis.com/gmail/v1/users/me/messages/m2'
          query: {format: metadata, metadataHeaders: [From, To, Subject]}
        reply: {json: {id: m2, threadId: t1, labelIds: [DRAFT]}}
      - request:
          method: GET
          url: 'https://gmail.googleapis.com/gmail/v1/users/me/messages/m3'
          query: {format: metadata, metadataHeaders: [From, To, Subject]}
        reply: {json: {id: m3, threadId: t1, labelIds: [INBOX]}}
    output:
      cursor: '210'
      events:
        - key: m1
          event:
            id: m1
            thread_id: t1
            from: null
            to: null
            subject: null
            date: null
            label_ids: [INBOX, SENT]
            snippet: ''
        - key: m3
          event:
            id: m3
            thread_id: t1
            from: null
            to: null
            subject: null
            date: null
            label_ids: [INBOX]
            snippet: ''
