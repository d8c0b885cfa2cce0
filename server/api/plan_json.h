/* Plans and findings as replies show them. */
#pragma once

#include "base/text.h"
#include "plan/finding.h"

/* The whole reply of POST /plans, findings included. */
void put_plan(Text *out, const char *key, const Kernel *kernel, const Plan *plan);

/* The members that a sweep's point shares with a plan. */
void put_plan_summary(Text *out, const Plan *plan);

void put_findings(Text *out, const Findings *findings);
