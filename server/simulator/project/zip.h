/* Packs source files as a zip archive, in memory. */
#pragma once

#include "simulator/project/path.h"
#include "simulator/project/project.h"

/* Appends an archive that has every file below `folder`. It refuses the paths that an upload
 * refuses. The lease may be NULL. */
bool zip_files(const char *folder, const ProjectFile *files, size_t count, Lease *lease, Text *out,
               Error *error);
