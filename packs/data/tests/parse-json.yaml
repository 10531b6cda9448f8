# yaml-language-server: $schema=../../../schemas/test.schema.json
cases:
  - name: takes a part, and keeps a large number exact
    input: { json: '{"a/b": [{"id": 9007199254740993}]}', pointer: /a~1b/0 }
    output: { value: { id: 9007199254740993 } }
  - name: parses the whole text
    input: { json: "null" }
    output: { value: null }
  - name: says which part is missing
    input: { json: '{"a": []}', pointer: /a/length/b }
    error: { code: input_invalid, message: nothing at /a/length }
  - name: refuses what is not JSON
    input: { json: "{a: 1}" }
    error: { code: input_invalid, message: the text is not JSON }

  - name: reads an escaped surrogate pair
    input: { json: '["\ud83d\ude42"]' }
    output: { value: [🙂] }

  - name: refuses an unpaired surrogate
    input: { json: '{"text": ["a\ud83d"]}' }
    error: { code: input_invalid, message: unpaired surrogate }
