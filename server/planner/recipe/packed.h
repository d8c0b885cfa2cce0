/* A lowered program in no more memory than it fills, so that thousands can be kept. */
#pragma once

#include "planner/recipe/program.h"

typedef struct PackedProgram PackedProgram;

/* NULL if there is no memory. Release the result with free. It leaves out `skipped`, which is empty
 * in a lowered program. */
PackedProgram *program_pack(const Program *program);

void program_unpack(const PackedProgram *packed, Program *program);
