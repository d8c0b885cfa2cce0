/* The sentences that explain a choice of BLOCK_DIM. */
#pragma once

#include "planner/model/planner.h"

/* What trying some BLOCK_DIMs showed. */
typedef struct {
    Choice best;     /* the quickest sound plan among those that the user asked for */
    Choice unasked;  /* the same among the usual BLOCK_DIMs that the user left out */
    bool has_faulty; /* some BLOCK_DIM gave no sound plan */
} Trials;

/* Why a BLOCK_DIM was chosen, and its gains over BLOCK_DIM 8 and over using all cores. A gain is
 * the other plan's time divided by the chosen plan's. It is NaN if the other plan has an error, or
 * is the quicker one. The reason is already translated. */
typedef struct {
    char reason[MESSAGE_SIZE];
    double gain_over_samples, gain_over_all_cores;
} Advice;

Advice planner_advise(const Costs *costs, const Kernel *kernel, const PlanRequest *request,
                      const Trials *trials);

/* Plans the request at one BLOCK_DIM, and offers the plan to `choice`. Returns false, and offers
 * nothing, if there is no sound plan. */
bool choice_try(Choice *choice, const Costs *costs, const Kernel *kernel, PlanRequest request,
                uint64_t block_dim);
