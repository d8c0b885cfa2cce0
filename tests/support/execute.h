/* Running a kernel in a test, and holding it against the exact answer. */
#pragma once

#include "core/reference/reference.h"
#include "support/kernels.h"

/* Seeded inputs of the kernel's shapes, a fifth of them edge values. */
void generate_inputs(const Kernel *kernel, uint64_t seed, Tensor inputs[INPUT_COUNT]);

/* Emulates the plan on a poisoned output, which the caller frees. */
Tensor execute(const Kernel *kernel, const Plan *plan, const Tensor *inputs, Pool *pool);

/* As execute, then checks the output and frees it and the inputs. */
Mismatches execute_and_check(const Kernel *kernel, const Plan *plan, Tensor *inputs, Pool *pool);
