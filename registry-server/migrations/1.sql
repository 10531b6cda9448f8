CREATE TABLE log_entries (log_index BIGINT PRIMARY KEY, entry TEXT NOT NULL);

-- One row, which the store repeats.
CREATE TABLE database_id (id TEXT NOT NULL);

-- With any row here, the registry is private.
CREATE TABLE read_tokens (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    -- Empty once it is revoked.
    hash TEXT NOT NULL,
    created BIGINT NOT NULL
);
