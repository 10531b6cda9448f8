# yaml-language-server: $schema=../../../schemas/trigger.schema.json
title: Post published
description: >-
  Fires for each new story or comment that matches a search, such as a mention of your product. With
  `min_points`, it fires when a story reaches that score within two days.
type: poll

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
    story_id: { type: integer, minimum: 1, description: Only this story's thread. Set `type` to `comment` with it. }
    min_points: { type: integer, minimum: 1, description: The lowest score. Comments have none. }

event_schema:
  type: object
  $ref: ../schemas/item.yaml
  properties:
    story_id: { type: [integer, "null"], description: The story that a comment is under. }
    story_title: { type: [string, "null"] }

# A search gives only its newest 1,000 matches, so each poll reads a window of `span` seconds at `from`. A full
# window gives nothing and is halved. Any other is followed by the next, or at the present by one that goes back
# for posts that were indexed late or have gained points, though never to before `began`.
poll:
  interval_seconds: 120
  start:
    result: { began: "${{ int(now()) }}", from: "${{ int(now()) }}", span: 604800 }
  http:
    method: GET
    url: https://hn.algolia.com/api/v1/search_by_date
    query:
      query: ${{ inputs.?query }}
      tags:
        - ${{ inputs.type }}
        - ${{ inputs.?author.optMap(name, 'author_' + name) }}
        - ${{ inputs.?story_id.optMap(id, format('story_{0}', id)) }}
      numericFilters:
        - created_at_i>=${{ cursor.from }}
        - created_at_i<${{ cursor.from + cursor.span }}
      hitsPerPage: 1000
    comma_joined: [tags, numericFilters]
  items: "${{ size(response.body.hits) >= 1000 || response.body.nbPages > 1 ? [] : response.body.hits }}"
  order_by: ${{ int(item.objectID) }}
  next: >-
    ${{ [{
      'age': int(now()) - cursor.from,
      'back': int(now()) - (has(inputs.min_points) ? 48 : 6) * 3600,
      'span': size(response.body.hits) < 400 && cursor.span < 604800 ? cursor.span * 2 : cursor.span
    }].map(it, merge(cursor,
      size(response.body.hits) >= 1000 || response.body.nbPages > 1
        ? {'span': (it.age > 0 && it.age < cursor.span ? it.age : cursor.span) / 2 + 1}
      : cursor.span < it.age ? {'from': cursor.from + cursor.span, 'span': it.span}
      : {'from': it.back > cursor.began ? it.back : cursor.began, 'span': it.span}
    ))[0] }}

# The index answers 400 to a numeric filter on `points`.
filter: ${{ !has(inputs.min_points) || item.?points.orValue(null) != null && item.points >= inputs.min_points }}
key: ${{ item.objectID }}
event:
  id: ${{ int(item.objectID) }}
  type: "${{ inputs.type.endsWith('_hn') ? 'story' : inputs.type }}"
  title: ${{ item.?title.orValue(null) }}
  url: "${{ item.?url.orValue('') == '' ? null : item.url }}"
  text_html: "${{ item[?(inputs.type == 'comment' ? 'comment_text' : 'story_text')].or(item.?job_text).orValue(null) }}"
  author: ${{ item.?author.orValue(null) }}
  points: ${{ item.?points.orValue(null) }}
  comment_count: ${{ item.?num_comments.orValue(null) }}
  created_at: ${{ item.?created_at.orValue(null) }}
  discussion_url: https://news.ycombinator.com/item?id=${{ item.objectID }}
  story_id: ${{ item.?story_id.orValue(null) }}
  story_title: ${{ item.?story_title.orValue(null) }}
