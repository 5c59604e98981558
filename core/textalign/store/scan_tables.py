"""The tables that hold scans and word vectors, as the first migration creates them."""

SCAN_TABLES = """
CREATE TABLE matches (
    run_id INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    a_id INTEGER NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    b_id INTEGER NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    a_start INTEGER NOT NULL,
    a_end INTEGER NOT NULL,
    b_start INTEGER NOT NULL,
    b_end INTEGER NOT NULL,
    score REAL NOT NULL,
    local_score REAL NOT NULL,
    global_score REAL NOT NULL,
    expected REAL NOT NULL,
    copy INTEGER NOT NULL,
    passages TEXT NOT NULL,
    PRIMARY KEY (run_id, position)
) WITHOUT ROWID;
CREATE INDEX matches_by_a ON matches (a_id);
CREATE INDEX matches_by_b ON matches (b_id);

CREATE TABLE partners (
    run_id INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    document_id INTEGER NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    partner_id INTEGER NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    score REAL NOT NULL,
    expected REAL NOT NULL,
    PRIMARY KEY (document_id, run_id, partner_id)
) WITHOUT ROWID;
CREATE INDEX partners_by_partner ON partners (partner_id);

CREATE TABLE scans (
    run_id INTEGER PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    digest TEXT NOT NULL,
    counts TEXT NOT NULL,
    centre BLOB
);

CREATE TABLE checkpoints (
    run_id INTEGER PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    state BLOB NOT NULL
);

CREATE TABLE word_vectors (
    source TEXT NOT NULL,
    word TEXT NOT NULL,
    vector BLOB,
    UNIQUE (source, word)
);
"""
