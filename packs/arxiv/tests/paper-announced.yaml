# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: starts five days back, for papers that are not yet announced
    now: "2027-01-04T12:00:00Z"
    input: {category: cs.DB}
    exchanges:
      - request:
          method: GET
          url: https://export.arxiv.org/api/query
          query:
            search_query: cat:cs.DB AND submittedDate:[202612301200 TO 209912312359]
            sortBy: submittedDate
            sortOrder: ascending
            max_results: "2000"
        reply:
          xml: |
            <feed><totalResults>0</totalResults>
            </feed>
    output: {cursor: {floor: 1798632000, from: 1798632000}, events: []}

  - name: gives a paper that was held for days, keyed without its version
    now: "2027-01-04T12:00:00Z"
    input: {category: cs.DB}
    cursor: {floor: 1781784000, from: 1797832800}
    exchanges:
      - request:
          method: GET
          url: https://export.arxiv.org/api/query
          query:
            search_query: cat:cs.DB AND submittedDate:[202612210600 TO 209912312359]
            sortBy: submittedDate
            sortOrder: ascending
            max_results: "2000"
        reply:
          xml: |
            <feed><totalResults>2</totalResults>
            <entry><id>http://arxiv.org/abs/2612.00001v2</id><title>Small
              indexes</title><summary>They are small.</summary>
              <published>2026-12-23T12:00:00Z</published><updated>2026-12-23T12:00:00Z</updated>
              <author><name>Example Author</name></author><category term="cs.DB"/></entry>
            <entry><id>http://arxiv.org/abs/2701.00002v1</id><title>Small
              indexes</title><summary>They are small.</summary>
              <published>2027-01-02T12:00:00Z</published><updated>2027-01-02T12:00:00Z</updated>
              <author><name>Example Author</name></author><category term="cs.DB"/></entry>
            </feed>
    output:
      cursor: {floor: 1781784000, from: 1797854400}
      events:
        - key: "2612.00001"
          event:
            id: 2612.00001v2
            title: Small indexes
            authors: [Example Author]
            abstract: They are small.
            primary_category: null
            categories: [cs.DB]
            submitted_at: "2026-12-23T12:00:00Z"
            updated_at: "2026-12-23T12:00:00Z"
            comment: null
            journal_ref: null
            doi: null
            url: https://arxiv.org/abs/2612.00001v2
            pdf_url: https://arxiv.org/pdf/2612.00001v2
        - key: "2701.00002"
          event:
            id: 2701.00002v1
            title: Small indexes
            authors: [Example Author]
            abstract: They are small.
            primary_category: null
            categories: [cs.DB]
            submitted_at: "2027-01-02T12:00:00Z"
            updated_at: "2027-01-02T12:00:00Z"
            comment: null
            journal_ref: null
            doi: null
            url: https://arxiv.org/abs/2701.00002v1
            pdf_url: https://arxiv.org/pdf/2701.00002v1

  - name: goes on from the last paper when more remain
    now: "2027-01-04T12:00:00Z"
    input: {category: cs.DB}
    cursor: {floor: 1781784000, from: 1795608000}
    exchanges:
      - request:
          method: GET
          url: https://export.arxiv.org/api/query
          query:
            search_query: cat:cs.DB AND submittedDate:[202611251200 TO 209912312359]
            sortBy: submittedDate
            sortOrder: ascending
            max_results: "2000"
        reply:
          xml: |
            <feed><totalResults>5000</totalResults>
            <entry><id>http://arxiv.org/abs/2611.00003v1</id><title>Small
              indexes</title><summary>They are small.</summary>
              <published>2026-12-02T12:00:00Z</published><updated>2026-12-02T12:00:00Z</updated>
              <author><name>Example Author</name></author><category term="cs.DB"/></entry>
            </feed>
    output:
      cursor: {floor: 1781784000, from: 1796212800}
      events:
        - key: "2611.00003"
          event:
            id: 2611.00003v1
            title: Small indexes
            authors: [Example Author]
            abstract: They are small.
            primary_category: null
            categories: [cs.DB]
            submitted_at: "2026-12-02T12:00:00Z"
            updated_at: "2026-12-02T12:00:00Z"
            comment: null
            journal_ref: null
            doi: null
            url: https://arxiv.org/abs/2611.00003v1
            pdf_url: https://arxiv.org/pdf/2611.00003v1

  - name: moves on when weeks are empty, and keeps words as text
    now: "2027-01-04T12:00:00Z"
    input:
      query: index" OR
      author: Example Author
      lookback_days: 30
    cursor: {floor: 1781784000, from: 1793880000}
    exchanges:
      - request:
          method: GET
          url: https://export.arxiv.org/api/query
          query:
            search_query: all:"index" AND all:"OR" AND au:"Example Author" AND submittedDate:[202611051200 TO 209912312359]
            sortBy: submittedDate
            sortOrder: ascending
            max_results: "2000"
        reply:
          xml: |
            <feed><totalResults>0</totalResults>
            </feed>
    output: {cursor: {floor: 1781784000, from: 1796472000}, events: []}

  - name: fails when arXiv counts papers and sends none
    now: "2027-01-04T12:00:00Z"
    input: {category: cs.DB}
    cursor: {floor: 1781784000, from: 1797832800}
    exchanges:
      - request:
          method: GET
          url: https://export.arxiv.org/api/query
          query:
            search_query: cat:cs.DB AND submittedDate:[202612210600 TO 209912312359]
            sortBy: submittedDate
            sortOrder: ascending
            max_results: "2000"
        reply:
          xml: |
            <feed><totalResults>40</totalResults>
            </feed>
    error: {code: upstream_error, message: sent none, cause: outage}

  - name: needs something to look for
    error: {code: input_invalid, message: give a category}
