"""The tables of format 1, from which every corpus starts."""

TABLES = """
CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    collection TEXT NOT NULL,
    title TEXT NOT NULL,
    language TEXT NOT NULL,
    split TEXT NOT NULL,
    metadata TEXT NOT NULL,
    source TEXT NOT NULL,
    source_digest TEXT,
    characters INTEGER NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX documents_by_collection ON documents (collection);
CREATE INDEX documents_by_title ON documents (title);
CREATE INDEX documents_by_digest ON documents (source_digest);

CREATE TABLE units (
    document_id INTEGER NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    labels TEXT NOT NULL,
    PRIMARY KEY (document_id, start)
) WITHOUT ROWID;

CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL CHECK (kind IN ('sentences', 'scan')),
    name TEXT NOT NULL,
    method TEXT NOT NULL,
    a_id INTEGER REFERENCES documents (id) ON DELETE CASCADE,
    b_id INTEGER REFERENCES documents (id) ON DELETE CASCADE,
    settings TEXT NOT NULL,
    summary TEXT NOT NULL,
    size INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    created TEXT NOT NULL DEFAULT (datetime('now'))
);
CREATE INDEX runs_by_a ON runs (a_id);
CREATE INDEX runs_by_b ON runs (b_id);

CREATE TABLE sentences (
    run_id INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    side TEXT NOT NULL CHECK (side IN ('a', 'b')),
    number INTEGER NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    PRIMARY KEY (run_id, side, number)
) WITHOUT ROWID;

CREATE TABLE rows (
    run_id INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    a_first INTEGER NOT NULL,
    a_count INTEGER NOT NULL,
    b_first INTEGER NOT NULL,
    b_count INTEGER NOT NULL,
    similarity REAL,
    confidence REAL,
    PRIMARY KEY (run_id, position)
) WITHOUT ROWID;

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

CREATE TABLE verdicts (
    a_id INTEGER NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    b_id INTEGER NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    a_start INTEGER NOT NULL,
    a_end INTEGER NOT NULL,
    b_start INTEGER NOT NULL,
    b_end INTEGER NOT NULL,
    reviewer TEXT NOT NULL,
    verdict TEXT CHECK (verdict IN ('correct', 'coarse', 'wrong', 'unsure')),
    basis TEXT NOT NULL CHECK (basis IN ('read', 'bulk', 'correction')),
    note TEXT NOT NULL,
    time TEXT NOT NULL,
    PRIMARY KEY (a_id, b_id, a_start, a_end, b_start, b_end, reviewer)
) WITHOUT ROWID;
CREATE INDEX verdicts_by_b ON verdicts (b_id);

CREATE TABLE reviews (
    run_id INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    reviewer TEXT NOT NULL,
    applied INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    place TEXT NOT NULL,
    PRIMARY KEY (run_id, reviewer)
);

CREATE TABLE steps (
    run_id INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    reviewer TEXT NOT NULL,
    number INTEGER NOT NULL,
    action TEXT NOT NULL,
    position INTEGER NOT NULL,
    corrections TEXT,
    verdicts TEXT NOT NULL,
    PRIMARY KEY (run_id, reviewer, number)
);

CREATE TABLE samples (
    run_id INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    PRIMARY KEY (run_id, position)
) WITHOUT ROWID;
"""
