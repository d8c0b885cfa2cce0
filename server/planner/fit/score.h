/* How well a fit's trials went. Errors are shares of the measured time. */
#pragma once

#include "planner/fit/fit.h"

typedef struct {
    size_t rows;
    double median, ninetieth;
    double roofline_median, roofline_ninetieth;
    double in_band, in_unseen_band; /* by the fit's own band, and by one set without the source */
} Score;

#define ALL_SOURCES ""

/* Scores either the broadcasts by rows or all other trials, for one source or for ALL_SOURCES. */
bool score_errors(const Fit *fit, bool by_rows, const char *source, Score *score, Error *error);

/* How well the model chooses BLOCK_DIM. For each shape that was measured at several BLOCK_DIMs, the
 * one with the lowest estimate is set against the one that was really the quickest. */
typedef struct {
    size_t shapes, within_5_percent;
    double worst;
} ChoiceScore;

ChoiceScore score_choices(const Fit *fit);

/* Appends all of these as Markdown. */
bool score_report(const Fit *fit, CoreKind kind, Text *out, Error *error);
