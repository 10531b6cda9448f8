# yaml-language-server: $schema=../../../schemas/trigger.schema.json
title: Paper announced
description: >-
  Fires for each new paper in a category, or with certain words or an author. Cross-listed papers count, and new
  versions do not. arXiv announces once a day, and the node looks every six hours.
type: poll

input_schema:
  type: object
  additionalProperties: false
  properties:
    category: { $ref: ../schemas/category.yaml }
    query:
      type: string
      maxLength: 300
      pattern: '[^\s"\\]'
      description: A few distinctive words, which must all be found. There are no operators.
    author: { type: string, maxLength: 100, pattern: '[^\s"\\]', description: Only this author's papers. }
    lookback_days:
      type: integer
      minimum: 7
      maximum: 90
      default: 14
      description: How long after its submission a paper can still fire. Moderators hold some for weeks.

event_schema:
  type: object
  $ref: ../schemas/paper.yaml

# A paper is dated by its submission, days before it is announced, so the whole lookback is read again and again,
# though never from before `floor`. Each poll is one request, because arXiv wants three seconds between two.
poll:
  interval_seconds: 21600
  start:
    result: { floor: "${{ int(now()) - 5 * 86400 }}", from: "${{ int(now()) - 5 * 86400 }}" }
  http:
    method: GET
    path: /query
    query:
      # The caller's words go in quotes, and lose the two characters that could end them.
      search_query: >-
        ${{ !has(inputs.category) && !has(inputs.query) && !has(inputs.author)
          ? refuse('give a category, a query or an author') : (
          inputs.?query.orValue('').replace('"', ' ').replace('\\', ' ').replace('\n', ' ').replace('\t', ' ')
            .split(' ').filter(word, word != '').map(word, 'all:"' + word + '"')
          + (has(inputs.author) ? ['au:"' + inputs.author.replace('"', ' ').replace('\\', ' ').trim() + '"'] : [])
          + (has(inputs.category) ? ['cat:' + inputs.category] : [])
          + [format('submittedDate:[{0} TO 209912312359]', string(timestamp(cursor.from)).substring(0, 16)
            .replace('-', '').replace('T', '').replace(':', ''))]
        ).join(' AND ') }}
      sortBy: submittedDate
      sortOrder: ascending
      max_results: 2000
    response_type: xml
    xml_lists: [entry, author, category, doi]
    # arXiv sometimes counts matches and sends none. In a first poll, that would make old papers look new.
    errors:
      - when: >-
          ${{ response.status == 200 && !response.body.feed.?entry[?0].?id.orValue('').contains('/api/errors')
            && !response.body.feed.?entry[?0].?published.hasValue()
            && response.body.feed.?totalResults.orValue('').trim() != '0' }}
        cause: outage
        message: arXiv counted matching papers and sent none
  items: >-
    ${{ response.body.feed.?entry.orValue([]).filter(entry, has(entry.published)) }}
  # If papers remain, go on from the last one.
  next:
    floor: ${{ cursor.floor }}
    from: >-
      ${{ [response.body.feed.?entry.orValue([]).filter(entry, has(entry.published))].map(found,
        size(found) < int(response.body.feed.totalResults.trim())
          ? int(timestamp(found[size(found) - 1].published.trim()))
          : [int(now()) - inputs.lookback_days * 86400].map(back, back > cursor.floor ? back : cursor.floor)[0]
      )[0] }}

# Without its version.
key: ${{ item.id.substring(0, item.id.lastIndexOf('v')).split('/abs/')[1] }}
event:
  id: ${{ item.id.split('/abs/')[1] }}
  title: ${{ item.title.replace('\n', ' ').split(' ').filter(word, word != '').join(' ') }}
  authors: ${{ item.?author.orValue([]).map(author, author.name) }}
  abstract: ${{ item.summary.replace('\n', ' ').split(' ').filter(word, word != '').join(' ') }}
  primary_category: ${{ item.?primary_category[?'@term'].orValue(null) }}
  categories: ${{ item.?category.orValue([]).map(category, category['@term']) }}
  submitted_at: ${{ item.published.trim() }}
  updated_at: ${{ item.updated.trim() }}
  comment: ${{ item.?comment.orValue(null) }}
  journal_ref: ${{ item.?journal_ref.orValue(null) }}
  doi: ${{ item.?doi[?0].orValue(null) }}
  url: https://arxiv.org/abs/${{ item.id.split('/abs/')[1] }}
  pdf_url: https://arxiv.org/pdf/${{ item.id.split('/abs/')[1] }}
