"""The tables that hold scans, as the first migration creates them."""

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
    PRIMARY KEY (run_id, position)
) WITHOUT ROWID;
CREATE INDEX matches_by_a ON matches (a_id);
CREATE INDEX matches_by_b ON matches (b_id);
"""
