/* What the functions of the high-level API share. They compute in double precision, and round once.
 * It is private to this layer. */
#pragma once

#include "simulator/device/core.h"
#include "simulator/include/tilescope/abi/library.h"

/* Announces the call. `a` and `b` may be NULL. Only if `only_moves` may the type have 64 bits. */
Core *library_enter(const TsSite *site, const char *name, const TsLocal *to, const TsLocal *a,
                    const TsLocal *b, bool only_moves);

/* Element `index` of an access that has been through core_step. */
double library_load(const Core *core, const Access *access, TsType type, uint64_t index);
void library_store(const Core *core, const Access *access, TsType type, uint64_t index,
                   double value);
