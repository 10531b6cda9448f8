-- It only adds, so that a replica of the previous version can go on running during an upgrade.

-- An organisation's bytes in one store are at most `written - released`.
CREATE TABLE quotas (
    org TEXT NOT NULL,
    store TEXT NOT NULL,
    written BIGINT NOT NULL,
    released BIGINT NOT NULL,
    PRIMARY KEY (org, store)
);

-- The calls that all replicas have admitted in the last minute, as JSON. It takes the place of `minutes`.
CREATE TABLE rate_windows (org TEXT PRIMARY KEY, content TEXT NOT NULL);

-- The last batch of counts that each process added to `action_calls`. `updated` is in Unix seconds.
CREATE TABLE usage_writers (id TEXT PRIMARY KEY, batch BIGINT NOT NULL, updated BIGINT NOT NULL);

-- 1 if the service was sent the idempotency key, and otherwise NULL.
ALTER TABLE answers ADD COLUMN sends_key BIGINT;

-- NULL for a key that was stored before this migration.
ALTER TABLE seen ADD COLUMN org TEXT;
CREATE INDEX seen_by_org ON seen (org);
