# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: io.b3os/wikipedia
version: 1.0.1
title: Wikipedia
description: >-
  Search and read Wikipedia in any language, with an article's edits and translations. It needs no
  account.
keywords: [encyclopedia, wiki, reference, general knowledge]

hosts:
  - host: "*.wikipedia.org"
    reason: Each language's Wikipedia has its own address, such as en.wikipedia.org.

http:
  # The API reports errors, and titles that name no article, inside a 200.
  success: >-
    ${{ response.status == 200 && has(response.body.query) && !has(response.body.query.interwiki)
      && response.body.query.?pages.orValue([])
        .all(page, !has(page.missing) && !has(page.invalid) && !has(page.special)) }}
  error: >-
    ${{ has(response.body.query)
      ? response.body.query.?pages[?0].?invalidreason
        .orValue('no article has this title; try search-articles')
      : response.body.?error.?info.orValue('') }}
  errors:
    - when: ${{ response.body.error.code == 'ratelimited' }}
      cause: rate_limit
    - when: >-
        ${{ response.body.error.code in ['maxlag', 'readonly', 'cirrussearch-backend-error']
          || response.body.error.code.matches('^internal_api_error|^cirrussearch-.*too-busy') }}
      cause: outage
