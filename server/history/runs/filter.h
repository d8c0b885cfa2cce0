/* Turns the names in a user's filter into the names that stored runs have.
 *
 * Runs outlive uploaded chips, and a profile has operators and types of its own. So a name that is
 * otherwise unknown is accepted if some run has it. Each function accepts a filter of NULL. */
#pragma once

#include "history/runs/history.h"
#include "history/store/history.h"

/* The query may then point into `chip`. */
bool filter_resolve_chip(const History *history, RunQuery *query, Chip *chip, Error *error);
bool filter_resolve_op(const History *history, RunQuery *query, Error *error);
bool filter_resolve_dtype(const History *history, RunQuery *query, Error *error);
