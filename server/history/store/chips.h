/* Uploaded chip files, kept byte for byte. Names are matched exactly. Adding, replacing or removing
 * one drops its calibration too. */
#pragma once

#include <stddef.h>

#include "history/store/store.h"

enum {
    MAX_UPLOADED_CHIPS = 10000
};

/* Without `replace`, a different file under that name is an ERROR_CONFLICT. */
bool store_put_chip(Store *store, const char *name, const char *bytes, size_t size, bool replace,
                    Error *error);

/* ERROR_NOT_FOUND if there is none. */
bool store_delete_chip(Store *store, const char *name, Error *error);

typedef void ChipVisitor(void *context, const char *name, const char *bytes, size_t size);
bool store_each_chip(Store *store, ChipVisitor *visit, void *context, Error *error);
