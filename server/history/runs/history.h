/* What it takes to read stored runs and to estimate their kernels again. It owns none of these. */
#pragma once

#include "core/chip/catalogue.h"
#include "history/store/store.h"
#include "planner/methods/library.h"
#include "planner/model/calibrations.h"

typedef struct {
    Store *store;
    Catalogue *chips;
    const Library *recipes;
    Calibrations *model;
} History;
