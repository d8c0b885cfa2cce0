-- Runs of any kind, and kernels with any number of operands, in columns and rows instead of JSON.
-- Foreign keys are off while a migration runs, so dropping `runs` does not delete its points.

-- The indexes are dropped first, so that the new table can use their space.
DROP INDEX runs_by;
DROP INDEX runs_by_chip;
DROP INDEX runs_by_shape;
DROP INDEX runs_by_label;
DROP INDEX runs_by_chip_shape;
DROP INDEX runs_by_chip_label;
DROP INDEX runs_by_shape_label;
DROP INDEX runs_by_chip_shape_label;
DROP INDEX runs_by_time;
DROP INDEX runs_live;
DROP INDEX runs_by_kernel;

-- A column is NULL where a kind of run does not have it.
CREATE TABLE new_runs (
    id            INTEGER PRIMARY KEY AUTOINCREMENT, -- the id of a removed run is never used again
    kind          TEXT NOT NULL,
    status        TEXT NOT NULL CHECK (
                      status IN ('queued', 'running', 'done', 'failed', 'cancelled', 'interrupted')),
    progress      REAL NOT NULL DEFAULT 0 CHECK (progress BETWEEN 0 AND 1),
    created_at    TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
    error         TEXT,
    label         TEXT NOT NULL DEFAULT '',
    note          TEXT NOT NULL DEFAULT '',

    -- What runs are listed by. `chip` is not a foreign key, because a run outlives its chip's file.
    chip          TEXT COLLATE NOCASE,
    op            TEXT,
    kernel_name   TEXT, -- as the profiler has it
    dtype         TEXT, -- of the first input
    shape         TEXT, -- always written as in "[8, 2048]", so that equal shapes are equal text
    shape2        TEXT, -- given even where it equals `shape`
    method        TEXT,
    scheme        TEXT,
    cores         INTEGER,

    -- What tells a device run's kernel from others with the same operator, type and shapes.
    origin        TEXT, -- 'built_in', 'custom' or 'unknown'
    kernel_symbol TEXT, -- the mangled C++ name, if the profiler gave one
    input_types   TEXT, -- as in "float16;float32"; NULL unless they differ

    wrong_output  INTEGER, -- whether any point has mismatches; NULL until one has been checked

    -- The rest of the kernel's description. Its tensors are in `operands`.
    described_by  TEXT, -- 'recipe' or 'operands'; NULL if too little is known to plan the kernel
    source        TEXT,
    saturate      INTEGER, -- NULL leaves it to the chip
    kernel_type   TEXT,
    cache         TEXT,

    -- The tiling that was asked for. NULL leaves a value to the planner. See also `tiling_values`.
    copy          TEXT,
    tile_length   INTEGER,
    buffers       INTEGER,
    compare_count INTEGER,
    block_dims    TEXT, -- as in "8,24,48"

    -- What else it takes to repeat the run.
    first_label   TEXT, -- the label in the request, which later edits do not change
    repeats       INTEGER,
    seed          INTEGER, -- unsigned: those from 2^63 up are stored less 2^64
    version       TEXT NOT NULL,
    host_cpu      TEXT,
    host_threads  INTEGER,
    host_isa      TEXT,
    chip_figures  TEXT, -- JSON: the chip as it was then. It is only shown, and never parsed.

    -- For finding the run; server/history/store/history.c says how.
    category      TEXT AS (ifnull(op, '') || '/' || ifnull(dtype, '') || '/' || kind || '/' || status),
    backdated     INTEGER NOT NULL DEFAULT 0 -- made after the clock was set back
) STRICT;

CREATE TABLE operands (
    run_id   INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    position INTEGER NOT NULL, -- from 0
    name     TEXT, -- NULL in a recipe stands for x1, x2 or y
    role     TEXT NOT NULL, -- 'input', 'output' or 'temp'
    dtype    TEXT NOT NULL,
    shape    TEXT, -- NULL is the shape to which the inputs broadcast
    PRIMARY KEY (run_id, position)
) STRICT, WITHOUT ROWID;

-- The user's own tiling numbers, by the names of the scheme's fields.
CREATE TABLE tiling_values (
    run_id INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    name   TEXT NOT NULL,
    value  INTEGER NOT NULL,
    PRIMARY KEY (run_id, name)
) STRICT, WITHOUT ROWID;

INSERT INTO new_runs
SELECT id, kind, status, progress, created_at, error, label, note,
       chip, op, kernel_name, dtype, shape, shape2, method, scheme, cores,
       NULL, NULL, NULL, (SELECT max(mismatches) > 0 FROM points WHERE run_id = runs.id),
       CASE WHEN request ->> 'op' IS NOT NULL THEN 'recipe'
            WHEN request IS NOT NULL THEN 'operands' END,
       request ->> 'source', request ->> 'saturate',
       iif(request IS NULL, NULL, ifnull(request ->> 'kernel_type', 'vector')),
       request ->> 'cache', request ->> 'copy', request ->> 'tile_length', request ->> 'buffers',
       request ->> 'compare_count', trim(request ->> 'block_dims', '[]'), request ->> 'label',
       repeats, seed, version, host_cpu, host_threads, host_isa, chip_figures, backdated
FROM runs;

-- A recipe has the operands x1, x2 and y.
WITH slots (position, name) AS (VALUES (0, 'x1'), (1, 'x2'), (2, 'y'))
INSERT INTO operands
SELECT id, position, iif(method = 'source', request ->> ('$.names.' || name), NULL),
       iif(position < 2, 'input', 'output'),
       iif(position = 2 AND op IN ('less', 'less_equal', 'greater', 'greater_equal', 'equal',
                                   'not_equal'), 'uint8', dtype),
       CASE position WHEN 0 THEN shape WHEN 1 THEN shape2 END
FROM runs NOT INDEXED CROSS JOIN slots
WHERE request ->> 'op' IS NOT NULL;

-- A list of operands has its inputs first. `shape` is that of the first operand, and `shape2` is
-- present only if the second is an input. The JSON has quotes around an axis beyond 2^53.
INSERT INTO operands
SELECT runs.id, key, value ->> 'name', value ->> 'role', value ->> 'dtype',
       replace(replace(CASE key WHEN 0 THEN request -> 'shape' WHEN 1 THEN request -> 'shape2' END,
                       '"', ''), ',', ', ')
FROM runs, json_each(request, '$.operands')
WHERE kind = 'device';

UPDATE new_runs SET input_types = types
FROM (SELECT run_id, group_concat(dtype, ';') AS types
      FROM (SELECT run_id, dtype FROM operands WHERE role = 'input' ORDER BY run_id, position)
      GROUP BY run_id HAVING min(dtype) != max(dtype))
WHERE id = run_id;

-- The profile's type was not kept, so only the name of the first launch can show the origin.
-- `stem` is that name without underscores and without a final number.
UPDATE new_runs SET origin = CASE
    WHEN kernel_name GLOB '_Z[0-9NL]*' OR stem LIKE '%custom%' OR stem LIKE '%kernel' THEN 'custom'
    WHEN stem IN (type, type || 'v', type || '-op', 'trans' || type)
         OR stem LIKE 'aclnn%' || type OR stem LIKE 'aclnn%' || type || 'v'
         OR stem LIKE '%/' || type OR stem LIKE '%/' || type || '-op'
         OR stem LIKE type || '%highperformance' OR stem LIKE type || '%highprecision'
        THEN 'built_in'
    ELSE 'unknown' END
FROM (SELECT id AS run_id, rtrim(replace(op, '_', ''), '0123456789') AS type,
             rtrim(lower(replace(kernel_name, '_', '')), '0123456789') AS stem
      FROM runs WHERE kind = 'device')
WHERE id = run_id;

INSERT INTO tiling_values
SELECT runs.id, key, value FROM runs, json_each(request, '$.tiling') WHERE kind = 'host';

-- The highest id that was ever given may be that of a removed run.
DELETE FROM sqlite_sequence WHERE name = 'new_runs';
INSERT INTO sqlite_sequence SELECT 'new_runs', seq FROM sqlite_sequence WHERE name = 'runs';

DROP TABLE runs;
ALTER TABLE new_runs RENAME TO runs;

-- Each category that a run has ever been in. Its `op` may now be NULL.
CREATE TABLE new_categories (
    category TEXT NOT NULL PRIMARY KEY,
    op       TEXT,
    dtype    TEXT,
    kind     TEXT NOT NULL,
    status   TEXT NOT NULL
) STRICT, WITHOUT ROWID;

INSERT INTO new_categories SELECT * FROM categories;
DROP TABLE categories;
ALTER TABLE new_categories RENAME TO categories;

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

-- It has every column by which a sweep looks for runs, so a sweep reads only those that it shows.
CREATE INDEX runs_by_kernel ON runs (
    chip, op, dtype, shape, shape2, kind, method, scheme, source, input_types);

-- What a calibration was fitted to, and its errors before and after, as shares of the measured time.
ALTER TABLE calibrations ADD COLUMN runs             INTEGER;
ALTER TABLE calibrations ADD COLUMN points           INTEGER;
ALTER TABLE calibrations ADD COLUMN before_median    REAL;
ALTER TABLE calibrations ADD COLUMN before_ninetieth REAL;
ALTER TABLE calibrations ADD COLUMN after_median     REAL;
ALTER TABLE calibrations ADD COLUMN after_ninetieth  REAL;
ALTER TABLE calibrations ADD COLUMN improves         INTEGER;

-- How many of the chip's device runs it left out, by reason. NULL if that was not counted.
ALTER TABLE calibrations ADD COLUMN left_out_custom         INTEGER;
ALTER TABLE calibrations ADD COLUMN left_out_unknown_origin INTEGER;
ALTER TABLE calibrations ADD COLUMN left_out_no_recipe      INTEGER;
ALTER TABLE calibrations ADD COLUMN left_out_other          INTEGER;

UPDATE calibrations
SET runs = report ->> 'runs', points = report ->> 'points', improves = report ->> 'improves',
    before_median = report ->> '$.before.median', before_ninetieth = report ->> '$.before.ninetieth',
    after_median = report ->> '$.after.median', after_ninetieth = report ->> '$.after.ninetieth';

ALTER TABLE calibrations DROP COLUMN report;
