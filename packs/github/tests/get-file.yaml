# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: reads a file at a branch
    input: { owner: example-org, repo: website, path: README.md, ref: fix/sign-in, encoding: text }
    exchanges:
      - request:
          method: GET
          url: https://api.github.com/repos/example-org/website/contents/README.md
          query: { ref: fix/sign-in }
          headers: { Authorization: Bearer test-token }
        reply:
          json:
            type: file
            path: README.md
            sha: c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3
            size: 7
            encoding: base64
            content: "Q2Fm\nw6kuCg==\n"
    output:
      type: file
      sha: c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3
      size: 7
      content: "Café.\n"
      entries: null

  - name: keeps the slashes of a path, and gives base64
    input: { owner: example-org, repo: website, path: docs/a b.md, encoding: base64 }
    exchanges:
      - request:
          method: GET
          url: https://api.github.com/repos/example-org/website/contents/docs/a%20b.md
        reply:
          json:
            type: file
            path: docs/a b.md
            sha: c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3
            size: 7
            encoding: base64
            content: "Q2Fm\nw6kuCg==\n"
    output:
      type: file
      sha: c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3
      size: 7
      content: Q2Fmw6kuCg==
      entries: null

  - name: gives no content for a large file
    input: { owner: example-org, repo: website, path: big.csv }
    exchanges:
      - request:
          method: GET
          url: https://api.github.com/repos/example-org/website/contents/big.csv
        reply:
          json:
            type: file
            path: big.csv
            sha: c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3
            size: 2000000
            encoding: none
            content: ""
    output:
      type: file
      sha: c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3
      size: 2000000
      content: null
      entries: null

  - name: lists the root
    input: { owner: example-org, repo: website }
    exchanges:
      - request: { method: GET, url: "https://api.github.com/repos/example-org/website/contents/" }
        reply:
          json: [{ type: dir, path: docs, size: 0, sha: c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3 }]
    output:
      type: dir
      sha: null
      size: null
      content: null
      entries: [{ path: docs, type: dir, size: 0 }]

  - name: refuses a path that climbs
    input: { owner: example-org, repo: website, path: "../issues" }
    error: { code: input_invalid }

  - name: fails on text that is not UTF-8
    input: {owner: example-org, repo: website, path: a.txt}
    exchanges:
      - request: {method: GET, url: 'https://api.github.com/repos/example-org/website/contents/a.txt'}
        reply: {json: {type: file, sha: a1, size: 4, encoding: base64, content: Y2Fm6Q==}}
    error: {code: action_failed}
