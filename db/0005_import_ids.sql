-- The import that added a device run, so that it can be undone. It is the id of its first run.
ALTER TABLE runs ADD COLUMN import_id INTEGER;

CREATE INDEX runs_by_import ON runs (import_id) WHERE import_id IS NOT NULL;
