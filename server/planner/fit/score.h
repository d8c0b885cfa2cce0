/* How well a fit's trials went. Errors are shares of the measured time.
 *
 * docs/time-model.md has the totals for the shipped constants, and the method. These are the
 * figures for each left-out source, with the median and the 90th percentile of each error.
 * "same" includes scalar inputs.
 *
 *     source           inputs     rows  error       roofline  in band  in unseen band
 *     msinsight_st     same         67  13% 44%     99% 100%      82%             70%
 *     msinsight_st     broadcast     4  11% 11%     60% 85%      100%            100%
 *     msinsight_data   same         28  21% 57%     100% 100%     93%             89%
 *     cannbot          same         56  14% 56%     70% 99%       89%             86%
 *     cannbench_910b2  same         34  14% 42%     21% 50%       97%             97%
 *     cannbench_910b2  broadcast     4  17% 38%     49% 58%       75%             75%
 *     devkit_A2        same          7  17% 61%     34% 98%       86%             86%
 *     greater_s9       same         12  14% 24%     45% 100%     100%            100%
 *     greater_s9       broadcast    56  22% 32%     97% 99%       88%             77%
 *     msinsight_910    same         72  19% 40%     71% 100%      86%             86%
 *     msinsight_910    broadcast     2  10% 13%     92% 96%      100%            100%
 *     hpm_910          same        581  12% 32%     84% 100%      90%             90%
 *     hpm_910          broadcast   108  539% 4819%  87% 97%       89%             29%
 *     cannbench_950pr  same         34  15% 42%     17% 42%       97%             88%
 *     cannbench_950pr  broadcast     6  59% 489%    37% 43%       50%             33%
 *     devkit_950       same          6  20% 58%     29% 99%       50%             50% */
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
