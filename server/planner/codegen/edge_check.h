/* A quick test of a kernel's arithmetic on every pair of edge values. It can show that a kernel is
 * wrong, but never that it is exact. */
#pragma once

#include "core/reference/reference.h"
#include "planner/plan/kernel.h"

typedef struct {
    bool wrong;          /* if not, the rest is unset */
    Mismatch example;    /* the wrong pair that is easiest to read */
    bool other_operator; /* on every pair it gives the answer of `computes` */
    Operator computes;
} EdgeCheck;

/* A built-in method that is known to be exact is not run. */
EdgeCheck edge_check(const Kernel *kernel);

/* Says in the reader's language what is wrong. Returns false if there is nothing to say. */
bool edge_check_warning(const Kernel *kernel, const EdgeCheck *check, char message[MESSAGE_SIZE]);
