-- A released migration is never edited: a change to the schema is a new file with the next number.
-- Times are ISO 8601 in UTC. Names are canonical, and no CHECK lists the operators, types or
-- schemes, since those grow and SQLite cannot alter a CHECK.

CREATE TABLE chips (
    name        TEXT NOT NULL PRIMARY KEY,
    file        BLOB NOT NULL, -- as it was uploaded
    uploaded_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ'))
) STRICT;

-- Factors on the time model's constants, fitted to a chip's device runs.
CREATE TABLE calibrations (
    chip       TEXT NOT NULL PRIMARY KEY COLLATE NOCASE,
    launch     REAL NOT NULL,
    core       REAL NOT NULL,
    memory     REAL NOT NULL,
    report     TEXT NOT NULL, -- JSON: the errors before and after
    created_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ'))
) STRICT;

-- What only a benchmark knows may be NULL, because a run from a device may not state it.
CREATE TABLE runs (
    id           INTEGER PRIMARY KEY AUTOINCREMENT, -- a link to a removed run never finds another
    kind         TEXT NOT NULL CHECK (kind IN ('host', 'device')),
    status       TEXT NOT NULL CHECK (
                     status IN ('queued', 'running', 'done', 'failed', 'cancelled', 'interrupted')),
    progress     REAL NOT NULL DEFAULT 0 CHECK (progress BETWEEN 0 AND 1),
    created_at   TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
    error        TEXT,
    label        TEXT NOT NULL DEFAULT '',
    note         TEXT NOT NULL DEFAULT '',

    -- The kernel. `chip` is no foreign key: a run outlives the file that it was planned with.
    chip         TEXT NOT NULL COLLATE NOCASE,
    op           TEXT NOT NULL,
    kernel_name  TEXT, -- as the profiler has it
    dtype        TEXT,
    shape        TEXT, -- JSON, always spelt as in "[8, 2048]", so that equal shapes are equal text
    shape2       TEXT, -- given even where it equals `shape`
    method       TEXT,
    scheme       TEXT,
    cores        INTEGER,

    -- What it takes to repeat the run.
    repeats      INTEGER,
    seed         INTEGER, -- unsigned: those from 2^63 up are stored less 2^64
    version      TEXT NOT NULL,
    host_cpu     TEXT,
    host_threads INTEGER,
    host_isa     TEXT,
    request      TEXT, -- JSON: a body for POST /runs or, of a device run, for POST /plans
    chip_figures TEXT, -- JSON: the chip as it was then

    -- For finding the run; server/store/history.c says how.
    category     TEXT AS (op || '/' || ifnull(dtype, '') || '/' || kind || '/' || status),
    backdated    INTEGER NOT NULL DEFAULT 0 -- made after the clock was set back
) STRICT;

-- Each category that a run has ever been in.
CREATE TABLE categories (
    category TEXT NOT NULL PRIMARY KEY,
    op       TEXT NOT NULL,
    dtype    TEXT,
    kind     TEXT NOT NULL,
    status   TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TRIGGER run_added AFTER INSERT ON runs BEGIN
    INSERT OR IGNORE INTO categories VALUES (new.category, new.op, new.dtype, new.kind, new.status);
    UPDATE runs SET backdated = 1
    WHERE id = new.id AND created_at < (SELECT max(created_at) FROM runs WHERE backdated = 0);
END;

CREATE TRIGGER run_moved AFTER UPDATE OF op, dtype, kind, status ON runs BEGIN
    INSERT OR IGNORE INTO categories VALUES (new.category, new.op, new.dtype, new.kind, new.status);
END;

-- One for each subset of chip, shape and label. An index ends in the row's id, so each of these
-- also gives the order of a page.
CREATE INDEX runs_by                  ON runs (category);
CREATE INDEX runs_by_chip             ON runs (chip, category);
CREATE INDEX runs_by_shape            ON runs (shape, category);
CREATE INDEX runs_by_label            ON runs (label, category);
CREATE INDEX runs_by_chip_shape       ON runs (chip, shape, category);
CREATE INDEX runs_by_chip_label       ON runs (chip, label, category);
CREATE INDEX runs_by_shape_label      ON runs (shape, label, category);
CREATE INDEX runs_by_chip_shape_label ON runs (chip, shape, label, category);

CREATE INDEX runs_by_time   ON runs (backdated, created_at);
CREATE INDEX runs_live      ON runs (status) WHERE status IN ('queued', 'running');
CREATE INDEX runs_by_kernel ON runs (chip, op, dtype, shape, shape2);

CREATE TABLE points (
    run_id                INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    position              INTEGER NOT NULL, -- in the sweep, from 0
    block_dim             INTEGER, -- NULL where a profile does not say
    error                 TEXT, -- why this point has no measurement

    -- Planned.
    core_utilization      REAL,
    balance               REAL,
    tile_length           INTEGER,
    buffers               INTEGER,

    -- Measured on the server's CPU.
    host_ms               REAL,
    host_min_ms           REAL,
    host_max_ms           REAL,
    host_spread_ms        REAL,
    host_core_utilization REAL,
    mismatches            INTEGER,
    block_ms              BLOB, -- a little-endian float32 for each of the first blocks

    -- Measured on a device.
    device_us               REAL,
    device_min_us           REAL,
    device_max_us           REAL,
    device_spread_us        REAL,
    device_core_utilization REAL,
    samples                 INTEGER,
    core_us                 BLOB, -- a little-endian float32 for each core

    PRIMARY KEY (run_id, position)
) STRICT;

-- What has been read from a profiler's files, so that nothing is imported twice.
CREATE TABLE imports (
    digest INTEGER PRIMARY KEY, -- of a chip, a file's launches, and one kernel among them
    run_id INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE
) STRICT;

CREATE INDEX imports_by_run ON imports (run_id);
