#pragma once

#include "core/base/text.h"
#include "planner/plan/kernel.h"

/* Writes "trace": what each instruction makes of this pair of inputs. */
void put_trace(Text *out, const Kernel *kernel, Bits x1, Bits x2);
