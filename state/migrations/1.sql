-- Every statement here, and every query of this crate, also runs on PostgreSQL.

-- A question or a statement. `record` is its JSON, which never holds result rows.
CREATE TABLE entries (
    id TEXT PRIMARY KEY,
    db TEXT NOT NULL,
    kind TEXT NOT NULL,
    at_us BIGINT NOT NULL,
    conversation TEXT,
    outcome TEXT NOT NULL,
    verdict TEXT,
    repeat_key TEXT,
    was_corrected BIGINT NOT NULL,
    latency_ms BIGINT NOT NULL,
    tokens BIGINT NOT NULL,
    cost_usd DOUBLE PRECISION NOT NULL,
    revision BIGINT NOT NULL,
    record TEXT NOT NULL
);
-- It has all that a summary reads, since the records are a hundred times larger.
CREATE INDEX entries_by_time ON entries (db, at_us, kind, outcome, verdict, was_corrected, latency_ms, tokens, cost_usd);
CREATE INDEX entries_by_conversation ON entries (db, conversation, at_us);
CREATE INDEX entries_by_repeat_key ON entries (db, repeat_key) WHERE repeat_key IS NOT NULL;
CREATE INDEX entries_without_verdict ON entries (db, outcome, at_us) WHERE verdict IS NULL;

CREATE TABLE memories (db TEXT PRIMARY KEY, version BIGINT NOT NULL);

CREATE TABLE examples (
    id TEXT PRIMARY KEY,
    db TEXT NOT NULL,
    question_key TEXT NOT NULL,
    question TEXT NOT NULL,
    hint TEXT,
    query TEXT NOT NULL,
    confirmed_on TEXT NOT NULL,
    at_us BIGINT NOT NULL,
    vector BYTEA,
    UNIQUE (db, question_key)
);

-- A join or a filter that an example has.
CREATE TABLE lessons (
    example TEXT NOT NULL REFERENCES examples ON DELETE CASCADE,
    db TEXT NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    rule TEXT NOT NULL
);
CREATE INDEX lessons_by_example ON lessons (example);
CREATE INDEX lessons_by_rule ON lessons (db, kind, subject, rule);

CREATE TABLE filter_decisions (
    db TEXT NOT NULL,
    subject TEXT NOT NULL,
    rule TEXT NOT NULL,
    is_approved BIGINT NOT NULL,
    PRIMARY KEY (db, subject, rule)
);

-- A query that a person called wrong for a question.
CREATE TABLE rejections (db TEXT NOT NULL, question_key TEXT NOT NULL, query TEXT NOT NULL);
CREATE INDEX rejections_by_question ON rejections (db, question_key);

CREATE TABLE spending (day TEXT PRIMARY KEY, usd DOUBLE PRECISION NOT NULL);
