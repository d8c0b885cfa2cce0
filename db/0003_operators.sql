-- Operators that users have uploaded, each with the files that its build and its checks need.
CREATE TABLE operators (
    id         INTEGER PRIMARY KEY AUTOINCREMENT, -- a link to a removed one never finds another
    name       TEXT    NOT NULL,
    style      TEXT    NOT NULL CHECK (style IN ('operator', 'lone_kernel')),
    auto_sync  INTEGER NOT NULL CHECK (auto_sync IN (0, 1)),
    file_count INTEGER NOT NULL,
    bytes      INTEGER NOT NULL, -- of all its files
    created_at TEXT    NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
    signature  TEXT    NOT NULL CHECK (json_valid(signature)) -- as the API shows it
) STRICT;

CREATE TABLE operator_files (
    operator_id INTEGER NOT NULL REFERENCES operators ON DELETE CASCADE,
    path        TEXT    NOT NULL,
    content     BLOB    NOT NULL,
    PRIMARY KEY (operator_id, path)
) STRICT;
