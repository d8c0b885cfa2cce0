#pragma once

#include "base/text.h"
#include "plan/kernel.h"

/* Writes "trace": what each instruction makes of this pair of inputs. */
void put_trace(Text *out, const Kernel *kernel, Bits x1, Bits x2);
