/* What every plan in a reply must satisfy, worked out again from its own numbers. */
#pragma once

#include "fuzz/support/answer.h"

/* Whether a plan has a finding whose `key` ("code" or "severity") is `value`. */
bool has_finding(const cJSON *plan, const char *key, const char *value);

/* Its ratios and estimate are in range; and if it has no error, it fits UB and covers the output.
 */
void expect_consistent_plan(const cJSON *plan);
