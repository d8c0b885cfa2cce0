/* The database's identity and version. Version N is the first N files of db/, applied in order.
 *
 * Each file is applied in one transaction, so a crash leaves the old or the new schema. A file
 * that is not a Tilescope database, or comes from a newer version, is refused and left as it is. */
#pragma once

#include "history/store/sql.h"

/* Refuses all but an empty database and one of ours that is no newer than this program. */
bool schema_check(Connection *connection, Error *error);

/* Applies the migrations that the database lacks, in one transaction, so that an upgrade that is
 * cut short leaves the old version whole. Then it turns foreign keys on. */
bool schema_migrate(Connection *connection, Error *error);
