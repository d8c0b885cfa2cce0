/* The values that the templates take, by the file that needs them. */
#pragma once

#include "planner/codegen/template.h"
#include "planner/model/planner.h"

/* The kernel that is being exported, with its plan. The plan is a balanced one without errors. The
 * inputs have the same shape, or one of them is a scalar. */
typedef struct {
    const Costs *costs;
    const Kernel *kernel;
    const PlanRequest *request;
    const Plan *plan;
    Program program; /* the kernel's, with names that are safe in C++ */
    Slot scalar;     /* the input that has one element, or NO_SLOT */
} ExportedKernel;

/* A C++ expression in tileLength for a buffer's bytes, before InitBuffer rounds them up. */
void write_buffer_bytes(const Buffer *buffer, const char *round_up_function, Text *out);

void bind_kernel(const ExportedKernel *exported, Bindings *bindings);
void bind_host(const ExportedKernel *exported, Bindings *bindings);
void bind_test_data(const ExportedKernel *exported, Bindings *bindings);
