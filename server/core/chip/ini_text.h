/* inih over text in memory, with the line numbers that its own callback lacks. */
#pragma once

#include "core/base/error.h"

typedef struct {
    const char *section, *key, *value;
} IniEntry;

typedef bool IniVisitor(void *context, const IniEntry *entry, Error *error);

/* Stops at the first malformed line or refused entry, and adds the line to the error. */
bool ini_visit(const char *text, IniVisitor *visit, void *context, Error *error);
