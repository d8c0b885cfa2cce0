/* The tiling struct that a kernel reads: one that is generated from the host's
 * BEGIN_TILING_DATA_DEF, or a plain struct that the kernel registers or names. */
#pragma once

#include "simulator/build/builder.h"
#include "simulator/build/tokens.h"

/* Writes what must come before the user's file: the generated structs, and TS_TILING_STRUCT. */
void tiling_write_structs(const Sources *sources, const Signature *signature, uint64_t tiling_key,
                          Text *out);

/* Writes the records that describe the plain struct. False if there is none to describe. */
bool tiling_write_description(const Sources *sources, Text *out);

/* Adds the struct that the library describes, if there is one and it fits. */
bool tiling_read_description(const BuiltLibrary *library, TilingStructs *structs, Error *error);
