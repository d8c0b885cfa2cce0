/* The simulator's reports as JSON. The HTTP API and the command line write the same members. */
#pragma once

#include "simulator/engine/simulator.h"

/* Adds the members to an object that is already open. */
void put_launch_report_members(Text *out, const LaunchReport *report);

/* The same, with the elements of each finished output that has at most `max_elements`. */
void put_launch_report_members_with_data(Text *out, const LaunchReport *report,
                                         uint64_t max_elements);

void put_signature(Text *out, const char *key, const Signature *signature);

/* For findings that belong to no case, such as those of a build. */
void put_operator_findings(Text *out, const char *key, const OperatorFindings *findings);

/* One field of a tiling: a number, or an array of them. */
void put_tiling_value(Text *out, const char *key, const TilingValue *value);

/* The pieces that other reports share. */

/* The verdict, what is unchecked, the findings, the case, the tiling and each core's work. */
void put_verdict_members(Text *out, const LaunchReport *report, uint64_t cases);

void put_line_members(Text *out, const SourceLine *at);
void put_finding_members(Text *out, const OperatorFinding *finding, const char *message);

/* The member "case". It is null if there is no report, or if the operator did not get as far as a
 * case. An absent input's shape is null. */
void put_launch_case(Text *out, const LaunchReport *report);

void put_tiling_members(Text *out, const LaunchReport *report);
void put_worst_error(Text *out, const char *key, const WorstError *worst);
