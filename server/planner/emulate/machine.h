/* A program bound to the host's vector primitives. It does not change once bound, so threads share
 * it, each with buffers of its own. */
#pragma once

#include "core/chip/support.h"
#include "core/simd/simd.h"
#include "planner/recipe/program.h"

typedef struct {
    const Program *program;
    struct {
        Primitive *run;
        VectorSpec spec;
    } steps[MAX_INSTRUCTIONS];
} Machine;

/* The program must outlive the machine. */
void machine_bind(Machine *machine, const Program *program, ValueRules rules);

/* Runs one instruction on `count` elements. `buffers` has an array for each slot. */
void machine_step(const Machine *machine, int index, uint8_t *const *buffers, size_t count);

/* Runs every instruction. */
void machine_run(const Machine *machine, uint8_t *const *buffers, size_t count);
