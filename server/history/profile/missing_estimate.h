#pragma once

#include "history/runs/history.h"
#include "history/store/runs.h"

/* Says why the kernel of a device run cannot be planned, and what the user can do about it. */
void explain_missing_estimate(const History *history, const Run *run, char message[MESSAGE_SIZE]);
