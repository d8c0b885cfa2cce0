-- What an import's profile showed of the chip that it ran on. A number is 0 if it is unknown.
CREATE TABLE import_signs (
    import_id    INTEGER PRIMARY KEY,
    chip         TEXT    NOT NULL, -- the one that the user named
    split        INTEGER NOT NULL, -- it has separate Cube and Vector cores
    coupled      INTEGER NOT NULL, -- it has not. Both are 0 if that is unknown
    has_bfloat16 INTEGER NOT NULL,
    least_cores  INTEGER NOT NULL,
    exact_cores  INTEGER NOT NULL,
    clock_mhz    INTEGER NOT NULL
) STRICT;

CREATE TRIGGER import_emptied AFTER DELETE ON runs WHEN old.import_id IS NOT NULL BEGIN
    DELETE FROM import_signs
    WHERE import_id = old.import_id
      AND NOT EXISTS (SELECT 1 FROM runs WHERE import_id = old.import_id);
END;
