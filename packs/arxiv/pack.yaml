# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: io.b3os/arxiv
version: 1.0.1
title: arXiv
description: >-
  Search arXiv's research papers, and read their abstracts, authors and links. It needs no account.
keywords: [preprints, research, science, academic, literature]

hosts:
  - host: export.arxiv.org
    reason: arXiv serves its API here, apart from the site that people read.

http:
  base_url: https://export.arxiv.org/api
  # An error is a feed of one entry, and may come inside a 200.
  success: >-
    ${{ response.status == 200 && has(response.body.feed)
      && !response.body.feed.?entry[?0].?id.orValue('').contains('/api/errors') }}
  error: ${{ response.body.?feed.?entry[?0].?summary.orValue('') }}
