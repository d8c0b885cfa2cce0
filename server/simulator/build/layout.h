/* Learns the layout of a kernel's plain structs and arguments without loading its library.
 *
 * The names of the fields come from the source. The compiler works out their types and offsets,
 * and leaves them in the library as TsLayoutRecord values, which are found by their mark. */
#pragma once

#include "simulator/build/builder.h"
#include "simulator/build/tokens.h"
#include "simulator/include/tilescope/abi/layout.h"

/* The { of the struct or class that has this name, or NULL. */
const Token *struct_find(const Sources *sources, const Token *name);

/* Writes a record for each field of the C++ type `type`, whose body starts at `opening`. The
 * fields of a nested struct are named as in "softmax.rows". */
void layout_write_fields(const Sources *sources, const Token *opening, const char *type,
                         size_t argument, Text *out);

typedef struct {
    size_t count;
    TsLayoutRecord items[MAX_STRUCT_FIELDS];
} LayoutRecords;

/* The library is not trusted, so records that make no sense are left out. The caller frees the
 * result. */
LayoutRecords *layout_read(const BuiltLibrary *library, Error *error);
