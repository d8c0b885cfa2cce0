/* The database's identity and version. Version N is the first N files of db/, applied in order. */
#pragma once

#include "history/store/sql.h"

/* Refuses all but an empty database and one of ours that is no newer than this program. */
bool schema_check(Connection *connection, Error *error);

/* Applies the migrations that the database lacks, in one transaction, so that an upgrade that is
 * cut short leaves the old version whole. Then it turns foreign keys on. */
bool schema_migrate(Connection *connection, Error *error);
