/* Plans and findings as replies show them. */
#pragma once

#include "core/base/text.h"
#include "planner/model/costs.h"
#include "planner/plan/finding.h"

/* A plan with its estimate and findings, as an object or as members of an open one. */
void put_plan(Text *out, const char *key, const Costs *costs, const Kernel *kernel,
              const Plan *plan);
void put_plan_members(Text *out, const Costs *costs, const Kernel *kernel, const Plan *plan);

/* The members that a sweep's point shares with a plan. */
void put_plan_summary(Text *out, const Plan *plan);

void put_findings(Text *out, const Findings *findings);

/* Writes "sound", "unwritten" and "findings", from the findings of a plan. */
void put_checks(Text *out, const Findings *findings);
