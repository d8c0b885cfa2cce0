/* The access token, as people save and paste it. No error repeats any of it. */
#pragma once

#include <limits.h>

#include "core/base/error.h"

/* Drops the white space around it, and refuses what cannot go in a header. */
bool token_clean(char token[PATH_MAX], Error *error);

bool token_read(const char *path, char token[PATH_MAX], Error *error);
