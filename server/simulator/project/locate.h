/* Finds the one operator in a sorted upload. Private to this layer. */
#pragma once

#include "simulator/project/upload.h"

typedef struct {
    ProjectStyle style;
    char folder[PROJECT_PATH_SIZE];
    bool has_parts; /* its sources are in op_host and op_kernel, and not in the folder itself */
} Location;

/* Fails if there are several, or none. */
bool locate_operator(const Upload *upload, Location *location, Error *error);
