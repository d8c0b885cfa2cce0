/* Writes an export into a folder. Nothing that is there already is ever changed. */
#pragma once

#include "planner/codegen/export.h"

/* The folder must be empty, or be new in a folder that exists. It must not lie within `original`,
 * which may be NULL. */
bool export_folder_check(const char *folder, const char *original, Error *error);

/* After a failure, all that it wrote is removed again. */
bool export_folder_write(const char *folder, const Export *export, Error *error);
