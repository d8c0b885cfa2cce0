/* A program bound to the host's vector primitives. Its buffers are the program's slots. */
#pragma once

#include "core/chip/support.h"
#include "core/simd/sequence.h"
#include "planner/recipe/program.h"

/* A step for each instruction. A run leaves every buffer as the chip would. */
void machine_bind(Sequence *machine, const Program *program, ValueRules rules);

/* The same with chains, which is quicker on many elements. A whole run is sure to write only y. */
void machine_bind_chained(Sequence *machine, const Program *program, ValueRules rules);
