/* Sizes at which 32 bits no longer hold a length or an offset.
 *
 * A launch of addresses only copies and computes nothing, so its memory does not grow with the
 * size. One of 5 * 2^30 elements is made, in the first type. If it would be slow, only its last
 * block is run, since offsets are greatest there. A failure is narrowed down towards the first size
 * that breaks. Where values steer the kernel, real values are used, and the report says how far
 * they got. */
#pragma once

#include "simulator/search/state.h"

/* It tries them only if the track has shown no error at smaller sizes. */
void try_huge_sizes(Runner *runner);
