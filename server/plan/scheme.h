/* What a tiling scheme provides, and the steps that schemes share. */
#pragma once

#include "plan/plan.h"

typedef struct {
    const char *fields[MAX_TILING_FIELDS + 1];
    Copy copy; /* what it uses on a chip that has both */

    /* Given a plan with the request's numbers, sets the tile length, the tiling and the runs. */
    void (*apply)(const Kernel *kernel, Plan *plan);
} SchemeInfo;

extern const SchemeInfo balanced_scheme;

/* Appends blocks after the plan's last, each cut into whole tiles and a remainder. Blocks that
 * equal those before them join their run, and blocks without work are left out. */
void plan_add_blocks(Plan *plan, uint64_t count, uint64_t length);
