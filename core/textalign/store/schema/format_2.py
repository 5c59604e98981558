"""Format 2: unique ids, revisions, structure, passages as rows, and links for moved text.

It uses nothing newer than SQLite 3.34, and so rebuilds a table where it would drop a column.
Foreign keys must be off meanwhile, or dropping the old table would delete what refers to it.
"""

import hashlib

from sqlite_utils import Database

# Short columns come before the text, so that SQLite reads them without walking through it.
_DOCUMENTS = """
CREATE TABLE new_documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE,
    collection TEXT NOT NULL,
    title TEXT NOT NULL,
    language TEXT NOT NULL,
    split TEXT NOT NULL,
    metadata TEXT NOT NULL,
    source TEXT NOT NULL,
    source_digest TEXT,
    revision INTEGER NOT NULL DEFAULT 0,
    digest TEXT NOT NULL,
    characters INTEGER NOT NULL,
    text TEXT NOT NULL
);
INSERT INTO sqlite_sequence SELECT 'new_documents', seq FROM sqlite_sequence
WHERE name = 'documents';
INSERT INTO new_documents
SELECT id, uid_of(id, source, source_digest, text), collection, title, language, split, metadata,
    source, source_digest, 0, sha256(text), characters, text
FROM documents;
DROP TABLE documents;
ALTER TABLE new_documents RENAME TO documents;
CREATE INDEX documents_by_collection ON documents (collection);
CREATE INDEX documents_by_title ON documents (title);
CREATE INDEX documents_by_source_digest ON documents (source_digest);

CREATE TABLE revisions (
    document_id INTEGER NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    uid TEXT NOT NULL,
    cause TEXT NOT NULL CHECK (cause IN ('edit', 'edition', 'restore')),
    reviewer TEXT NOT NULL,
    created TEXT NOT NULL DEFAULT (datetime('now')),
    edits TEXT NOT NULL,
    layout TEXT,
    PRIMARY KEY (document_id, number)
);

CREATE TABLE structure (
    document_id INTEGER NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('paragraphs', 'headings', 'ruby', 'cues')),
    spans TEXT NOT NULL,
    PRIMARY KEY (document_id, kind)
);
"""

_RUNS = """
ALTER TABLE runs ADD COLUMN uid TEXT NOT NULL DEFAULT '';
UPDATE runs SET uid = uid_of(id, created, kind, method, settings, summary,
    (SELECT uid FROM documents WHERE id = a_id), (SELECT uid FROM documents WHERE id = b_id));
CREATE UNIQUE INDEX runs_by_uid ON runs (uid);

CREATE TABLE links (
    run_id INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    a_position INTEGER NOT NULL,
    b_position INTEGER NOT NULL,
    PRIMARY KEY (run_id, a_position)
) WITHOUT ROWID;
"""

_PASSAGES = """
CREATE TABLE passages (
    run_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    number INTEGER NOT NULL,
    a_start INTEGER NOT NULL,
    a_end INTEGER NOT NULL,
    b_start INTEGER NOT NULL,
    b_end INTEGER NOT NULL,
    score REAL NOT NULL,
    local_score REAL NOT NULL,
    expected REAL,
    words INTEGER,
    PRIMARY KEY (run_id, position, number),
    FOREIGN KEY (run_id, position) REFERENCES matches (run_id, position) ON DELETE CASCADE
) WITHOUT ROWID;
INSERT INTO passages
SELECT run_id, position, key, json_extract(value, '$[0][0]'), json_extract(value, '$[0][1]'),
    json_extract(value, '$[1][0]'), json_extract(value, '$[1][1]'), json_extract(value, '$[2]'),
    json_extract(value, '$[2]'), CASE key WHEN 0 THEN expected END, NULL
FROM matches, json_each(matches.passages);

CREATE TABLE new_matches (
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
    global_score REAL,
    expected REAL NOT NULL,
    copy INTEGER NOT NULL,
    PRIMARY KEY (run_id, position)
) WITHOUT ROWID;
INSERT INTO new_matches
SELECT run_id, position, a_id, b_id, a_start, a_end, b_start, b_end, score, local_score,
    global_score, expected, copy
FROM matches;
DROP TABLE matches;
ALTER TABLE new_matches RENAME TO matches;
CREATE INDEX matches_by_a ON matches (a_id);
CREATE INDEX matches_by_b ON matches (b_id);
"""

_REVIEWS = """
ALTER TABLE steps ADD COLUMN rewrite TEXT;
ALTER TABLE steps ADD COLUMN uid TEXT NOT NULL DEFAULT '';
UPDATE steps SET
    uid = uid_of((SELECT uid FROM runs WHERE id = run_id), reviewer, number, action, position,
        corrections, verdicts),
    action = replace(replace(action, ' ', '_'), '-', '');
UPDATE reviews
SET place = json_replace(place, '$.order', CASE json_extract(place, '$.order')
    WHEN 'in order' THEN 'reading'
    WHEN 'least sure first' THEN 'least_sure'
    ELSE json_extract(place, '$.order') END);
UPDATE reviews
SET place = json_set(place, '$.view', json_object(
    'sort', json_extract(place, '$.view.Sort'),
    'copies', json_extract(place, '$.view."Near-copies"'),
    'different', json_extract(place, '$.view.Different'),
    'where', json_extract(place, '$.view.Where')))
WHERE json_extract(place, '$.view') IS NOT NULL;

CREATE TABLE reopened (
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
    a_text TEXT NOT NULL,
    b_text TEXT NOT NULL
);
CREATE INDEX reopened_by_a ON reopened (a_id);
CREATE INDEX reopened_by_b ON reopened (b_id);
"""


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _uid_of(*values: object) -> str:
    """An id made from what the row holds, so that two copies of a corpus get the same ones."""
    return _sha256("\0".join(map(str, values)))[:32]


def upgrade(db: Database) -> None:
    db.conn.create_function("sha256", 1, _sha256)
    db.conn.create_function("uid_of", -1, _uid_of)
    db.executescript(_DOCUMENTS + _RUNS + _PASSAGES + _REVIEWS)
