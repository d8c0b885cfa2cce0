/* What the functions of the high-level API share. They compute in double precision, and round once.
 * It is private to this layer. */
#pragma once

#include "simulator/device/core.h"
#include "simulator/include/tilescope/abi/library.h"

typedef enum {
    LIBRARY_COMPUTES,
    LIBRARY_MOVES,     /* so its type may have 64 bits */
    LIBRARY_SUMS_ROWS, /* it writes single elements, so `to` may start at any of them */
} LibraryWork;

/* Ends the launch unless library_store can write to the tensor, which may be NULL. */
void library_require_type(Core *core, const char *name, const TsLocal *to);

/* Announces the call. `a` and `b` may be NULL. */
Core *library_enter(const TsSite *site, const char *name, const TsLocal *to, const TsLocal *a,
                    const TsLocal *b, LibraryWork work);

/* Element `index` of an access that has been through core_step. */
double library_load(const Core *core, const Access *access, TsType type, uint64_t index);
void library_store(const Core *core, const Access *access, TsType type, uint64_t index,
                   double value);
