/* The database's identity and version. Version N is the first N files of db/, applied in order. */
#pragma once

#include "history/store/sql.h"

/* Refuses all but an empty database and one of ours that is no newer than this program. */
bool schema_check(Connection *connection, Error *error);

/* Applies each migration that the database lacks, in a transaction of its own. Then it turns
 * foreign keys on. */
bool schema_migrate(Connection *connection, Error *error);
