# yaml-language-server: $schema=../../../schemas/action.schema.json
title: Search stories and comments
description: >-
  Search all of Hacker News by words, author, points or date, one page at a time and up to 1,000
  results. For what is on the front page now, use `list-stories`.
effect: read
keywords: [find, mentions, discussed, posted, who is hiring]

input_schema:
  type: object
  additionalProperties: false
  properties:
    query: { type: string, description: "Words to look for. Without them, the filters alone decide." }
    type:
      type: string
      enum: [story, comment, ask_hn, show_hn, job, poll]
      default: story
      description: The kind of post.
    author: { type: string, pattern: "^[A-Za-z0-9_-]+$", description: Only this user's posts. }
    story_id:
      type: integer
      minimum: 1
      description: Only this story's thread. Set `type` to `comment` with it.
    min_points:
      type: integer
      minimum: 1
      description: >-
        The lowest score. Comments have none. It is applied to the first 1,000 matches of the other
        inputs, so narrow the dates or sort by relevance to reach older posts.
    since:
      type: string
      pattern: "^[0-9]{4}-[0-9]{2}-[0-9]{2}$"
      description: The first day, as YYYY-MM-DD in UTC.
    until:
      type: string
      pattern: "^[0-9]{4}-[0-9]{2}-[0-9]{2}$"
      description: The last day, in the same form.
    sort:
      type: string
      enum: [relevance, newest]
      default: relevance
      description: Relevance also favours points and comments.
    limit: { type: integer, minimum: 1, maximum: 100, default: 20, description: The size of a page. }
    page:
      type: integer
      minimum: 0
      default: 0
      description: To go on, give the previous call's `next_page` and keep the other inputs.

output_schema:
  type: object
  required: [posts, total, next_page]
  properties:
    posts:
      type: array
      items:
        $ref: ../schemas/item.yaml
        properties:
          story_id: { type: [integer, "null"], description: The story that a comment is under. }
          story_title: { type: [string, "null"] }
    total: { type: integer, description: "About how many match. With `min_points`, among the first 1,000." }
    next_page: { type: [integer, "null"], description: Null on the last page. }

examples:
  - input: { query: sqlite, min_points: 100, sort: newest }

http:
  method: GET
  url: "https://hn.algolia.com/api/v1/${{ inputs.sort == 'newest' ? 'search_by_date' : 'search' }}"
  query:
    query: ${{ inputs.?query }}
    tags:
      - ${{ inputs.type }}
      - ${{ inputs.?author.optMap(name, 'author_' + name) }}
      - ${{ inputs.?story_id.optMap(id, format('story_{0}', id)) }}
    numericFilters:
      - ${{ inputs.?since.optMap(day, format('created_at_i>={0}', int(timestamp(day + 'T00:00:00Z')))) }}
      - ${{ inputs.?until.optMap(day, format('created_at_i<={0}', int(timestamp(day + 'T23:59:59Z')))) }}
    # The index answers 400 to a numeric filter on `points`. With `min_points`, the request reads
    # every reachable match, and `result` filters and pages them.
    hitsPerPage: "${{ has(inputs.min_points) ? 1000 : inputs.limit }}"
    page: "${{ has(inputs.min_points) ? 0 : inputs.page }}"
  comma_joined: [tags, numericFilters]

result:
  posts: >-
    ${{ (!has(inputs.min_points) ? response.body.hits
      : [response.body.hits.filter(hit, hit.?points.orValue(null) != null && hit.points >= inputs.min_points)]
        .map(hits, lists.range(size(hits)).filter(index, index / inputs.limit == inputs.page)
          .map(index, hits[index]))[0]
    ).map(hit, {
      'id': int(hit.objectID),
      'type': inputs.type.endsWith('_hn') ? 'story' : inputs.type,
      'title': hit.?title.orValue(null),
      'url': hit.?url.orValue('') == '' ? null : hit.url,
      'text_html': hit[?(inputs.type == 'comment' ? 'comment_text' : 'story_text')]
        .or(hit.?job_text).orValue(null),
      'author': hit.?author.orValue(null),
      'points': hit.?points.orValue(null),
      'comment_count': hit.?num_comments.orValue(null),
      'created_at': hit.?created_at.orValue(null),
      'discussion_url': 'https://news.ycombinator.com/item?id=' + hit.objectID,
      'story_id': hit.?story_id.orValue(null),
      'story_title': hit.?story_title.orValue(null)
    }) }}
  total: >-
    ${{ !has(inputs.min_points) ? response.body.nbHits
      : size(response.body.hits.filter(hit, hit.?points.orValue(null) != null && hit.points >= inputs.min_points)) }}
  next_page: >-
    ${{ inputs.page + 1 < (!has(inputs.min_points) ? response.body.nbPages
      : (size(response.body.hits.filter(hit, hit.?points.orValue(null) != null && hit.points >= inputs.min_points))
        + inputs.limit - 1) / inputs.limit) ? inputs.page + 1 : null }}
