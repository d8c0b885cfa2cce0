/* Starts a child for one request, and reads what it leaves. Any thread may call. */
#pragma once

#include "core/base/time_limit.h"
#include "simulator/launch/tensor_memory.h"

/* Gives a valid answer, which the caller frees. If its ending is ENDING_NONE, its crash says why.
 * NULL means a failure of ours, or that the time limit was reached. The start of what the user's
 * code printed is added to `log`. `memory` may be NULL for a step that has no tensors. */
ChildAnswer *child_ask(const ChildRequest *request, const TensorMemory *memory,
                       const TimeLimit *time_limit, Text *log, Error *error);
