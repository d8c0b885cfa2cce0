/* What the routes work with. main.c makes and owns all of it. */
#pragma once

#include "core/base/budget.h"
#include "core/base/pool.h"
#include "core/chip/catalogue.h"
#include "history/runs/runner.h"
#include "history/store/store.h"
#include "planner/methods/library.h"
#include "planner/model/calibrations.h"
#include "planner/prove/prover.h"

typedef struct {
    Catalogue *chips;
    Library *recipes;
    Calibrations *model;
    Store *store;
    Runner *runner;
    Prover *prover;
    Pool *pool;
    Budget *memory;
    uint64_t proof_seconds; /* the most that one proof may take */
    uint64_t max_elements;  /* of an output that is computed, rather than only planned */
} Service;
