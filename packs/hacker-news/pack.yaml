# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: io.b3os/hacker-news
version: 1.0.1
title: Hacker News
description: Read and search the stories, comments and users of Hacker News. It needs no account.
keywords: [hn, y combinator, tech news, startups, forum]

hosts:
  - host: hacker-news.firebaseio.com
    reason: The official API, with live rankings, items and users.
  - host: hn.algolia.com
    reason: The site's search index. The official API has no search.

http:
  base_url: https://hacker-news.firebaseio.com/v0

allow:
  - rule: script_url
    for: items
    reason: The address of a discussion is a link in the output, and is never fetched.
