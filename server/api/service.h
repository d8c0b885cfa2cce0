/* What the routes work with. main.c makes and owns all of it. */
#pragma once

#include "base/budget.h"
#include "base/pool.h"
#include "chip/catalogue.h"
#include "model/calibrations.h"
#include "prove/prover.h"
#include "recipe/library.h"
#include "runs/runner.h"
#include "store/store.h"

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
