/* An export that takes the place of a user's operator, where that is one which Tilescope knows. It
 * has the same name, tensors, types and chips. Only the host code of the original must build. */
#pragma once

#include "core/chip/catalogue.h"
#include "planner/codegen/export.h"
#include "simulator/engine/simulator.h"

/* What the user says. The rest is read from the operator. */
typedef struct {
    bool has_op, has_chip;
    Chip chip; /* on which both are timed */

    /* Its types and shapes are those that are timed. Without types, each type is timed. */
    ExportRequest export;
} ReplacementChoices;

typedef struct {
    const Project *project;
    ReplacementChoices choices;

    Simulator *simulator;
    Catalogue *chips;
    const Library *recipes;
    Calibrations *model;
    const TimeLimit *time_limit;
    Lease *lease; /* may be NULL */
} ReplacementRequest;

/* An operator that cannot be replaced is an ERROR_UNSUPPORTED that says why. */
Export *replacement_make(const ReplacementRequest *request, Error *error);

/* The chip on which both are timed: the request's, or else one of the export's. */
const Chip *replacement_timed_chip(const ReplacementChoices *choices, const Interface *interface);
