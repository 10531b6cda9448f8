description: A person or app, or null if there is none.
type: [object, "null"]
required: [account_id, name]
properties:
  account_id:
    type: [string, "null"]
    description: What JQL and `create-issue` take to name this account.
  name: { type: [string, "null"], description: The display name. }
