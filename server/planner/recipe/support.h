/* Which instructions, types and casts each generation has, from the Ascend C API reference. */
#pragma once

#include "core/chip/family.h"
#include "planner/recipe/instruction.h"

/* A set of RoundModes, one bit each. */
typedef unsigned RoundModeSet;

/* The types that an instruction other than Cast takes. For Compare, those that it can order. */
DTypeSet support_types(Generation generation, Opcode opcode);

/* The types that Compare can order against a scalar, as CompareScalar. */
DTypeSet support_scalar_compare_types(Generation generation);

/* The types for which Compare has the mode EQ. */
DTypeSet support_equality_types(Generation generation);

/* Empty if there is no such cast. One that needs SetDeqScale first does not count. */
RoundModeSet support_cast(Generation generation, DType from, DType to);

/* The first 910 has Select only in the mode that reuses one repeat's mask for every repeat. */
bool support_select_by_element(Generation generation);
