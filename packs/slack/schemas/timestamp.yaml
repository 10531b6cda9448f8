description: >-
  A message's id within its conversation, such as `1735689600.000100`. It is also the Unix time of
  the message. Keep it as a string, because rounding it gives another id.
type: string
pattern: '^[0-9]+\.[0-9]{6}$'
