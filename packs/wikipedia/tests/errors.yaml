# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: classifies ratelimited as rate_limit
    action: get-summary
    input: {title: Sun dial, language: simple}
    exchanges:
      - request:
          method: GET
          url: 'https://simple.wikipedia.org/w/api.php'
          query:
            action: query
            format: json
            formatversion: '2'
            titles: Sun dial
            redirects: '1'
            prop: extracts|info|description|pageimages|pageprops
            exintro: '1'
            explaintext: '1'
            inprop: url
            piprop: original
            ppprop: disambiguation
        reply: {status: 200, json: {error: {code: ratelimited, info: Try again later.}}}
    error: {code: upstream_error, message: Try again later., cause: rate_limit}

  - name: classifies internal_api_error_DBQueryError as outage
    action: get-summary
    input: {title: Sun dial, language: simple}
    exchanges:
      - request:
          method: GET
          url: 'https://simple.wikipedia.org/w/api.php'
          query:
            action: query
            format: json
            formatversion: '2'
            titles: Sun dial
            redirects: '1'
            prop: extracts|info|description|pageimages|pageprops
            exintro: '1'
            explaintext: '1'
            inprop: url
            piprop: original
            ppprop: disambiguation
        reply: {status: 200, json: {error: {code: internal_api_error_DBQueryError, info: Try again later.}}}
    error: {code: upstream_error, message: Try again later., cause: outage}

  - name: classifies cirrussearch-too-busy-error as outage
    action: get-summary
    input: {title: Sun dial, language: simple}
    exchanges:
      - request:
          method: GET
          url: 'https://simple.wikipedia.org/w/api.php'
          query:
            action: query
            format: json
            formatversion: '2'
            titles: Sun dial
            redirects: '1'
            prop: extracts|info|description|pageimages|pageprops
            exintro: '1'
            explaintext: '1'
            inprop: url
            piprop: original
            ppprop: disambiguation
        reply: {status: 200, json: {error: {code: cirrussearch-too-busy-error, info: Try again later.}}}
    error: {code: upstream_error, message: Try again later., cause: outage}
