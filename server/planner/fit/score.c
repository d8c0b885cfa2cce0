#include "planner/fit/score.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "planner/model/search.h"

bool score_errors(const Fit *fit, bool by_rows, const char *source, Score *score, Error *error)
{
    double *errors = calloc(2 * fit->count, sizeof *errors);
    if (!errors) {
        return FAIL_NO_MEMORY(error);
    }
    double *roofline = errors + fit->count, inside = 0, inside_unseen = 0;
    double low = by_rows ? fit->costs.low_rows : fit->costs.low;
    double high = by_rows ? fit->costs.high_rows : fit->costs.high;
    size_t rows = 0;
    for (const Trial *trial = fit->trials; trial < fit->trials + fit->count; trial++) {
        const Timing *timing = trial->timing;
        if (timing_is_by_rows(timing) == by_rows && (!*source || !strcmp(source, timing->source))) {
            double measured = timing->duration_us;
            errors[rows] = fabs(trial->estimate_us / measured - 1);
            roofline[rows++] = fabs(trial->roofline_us / measured - 1);
            inside += measured >= low * trial->estimate_us && measured <= high * trial->estimate_us;
            inside_unseen += trial->in_band;
        }
    }
    *score = (Score){0};
    if (rows > 0) {
        *score = (Score){.rows = rows,
                         .median = quantile(errors, rows, 0.5),
                         .ninetieth = quantile(errors, rows, 0.9),
                         .roofline_median = quantile(roofline, rows, 0.5),
                         .roofline_ninetieth = quantile(roofline, rows, 0.9),
                         .in_band = inside / (double)rows,
                         .in_unseen_band = inside_unseen / (double)rows};
    }
    free(errors);
    return true;
}

/* Adds the shape of `first`, unless an earlier trial has it too. */
static void score_shape(const Fit *fit, const Trial *first, ChoiceScore *choices)
{
    const Trial *preferred = first;
    double quickest = first->timing->duration_us;
    bool several = false;
    for (const Trial *trial = fit->trials; trial < fit->trials + fit->count; trial++) {
        if (strcmp(trial->timing->key, first->timing->key) != 0) {
            continue;
        }
        if (trial < first) {
            return;
        }
        several |= trial->timing->request.block_dim != first->timing->request.block_dim;
        preferred = trial->estimate_us < preferred->estimate_us ? trial : preferred;
        quickest = fmin(quickest, trial->timing->duration_us);
    }
    double loss = preferred->timing->duration_us / quickest - 1;
    if (several) {
        choices->shapes++;
        choices->within_5_percent += loss <= 0.05;
        choices->worst = fmax(choices->worst, loss);
    }
}

ChoiceScore score_choices(const Fit *fit)
{
    ChoiceScore choices = {0};
    for (size_t i = 0; i < fit->count; i++) {
        score_shape(fit, &fit->trials[i], &choices);
    }
    return choices;
}

static bool report_source(const Fit *fit, const char *source, Text *out, Error *error)
{
    for (int by_rows = 0; by_rows < 2; by_rows++) {
        Score score;
        if (!score_errors(fit, by_rows, source, &score, error)) {
            return false;
        }
        if (score.rows > 0) {
            text_printf(
                out, "| %s | %s | %zu | %.0f%% | %.0f%% | %.0f%% | %.0f%% | %.0f%% | %.0f%% |\n",
                *source ? source : "**all**", by_rows ? "broadcast" : "same, scalar", score.rows,
                100 * score.median, 100 * score.ninetieth, 100 * score.roofline_median,
                100 * score.roofline_ninetieth, 100 * score.in_band, 100 * score.in_unseen_band);
        }
    }
    return true;
}

static bool is_first_of_source(const Fit *fit, const Trial *trial)
{
    const Trial *first = fit->trials;
    while (first < trial && !timings_share_source(first->timing, trial->timing)) {
        first++;
    }
    return first == trial;
}

bool score_report(const Fit *fit, CoreKind kind, Text *out, Error *error)
{
    text_printf(out,
                "### %s\n\n| Left out | Layout | Rows | Median | 90th | Roofline median | Roofline "
                "90th | In band | In unseen band |\n|---|---|--:|--:|--:|--:|--:|--:|--:|\n",
                core_kind_name(kind));
    bool written = report_source(fit, ALL_SOURCES, out, error);
    for (size_t i = 0; written && i < fit->count; i++) {
        written = !is_first_of_source(fit, &fit->trials[i]) ||
                  report_source(fit, fit->trials[i].timing->source, out, error);
    }
    ChoiceScore choices = score_choices(fit);
    if (choices.shapes > 0) {
        text_printf(out,
                    "\nShapes measured at several BLOCK_DIMs: %zu. The preferred one is within 5%% "
                    "of the quickest on %zu,\nand at worst %.1f%% slower.\n",
                    choices.shapes, choices.within_5_percent, 100 * choices.worst);
    }
    text_add(out, "\n");
    return written;
}
