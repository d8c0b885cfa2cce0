/* What each instruction set's file gives to simd.c. Only the portable one has a primitive for every
 * spec; the others return NULL for the rest, and exist only on their own architecture. */
#pragma once

#include "core/simd/chain.h"

typedef Primitive *Finder(const VectorSpec *spec);

Finder portable_find, baseline_find, avx2_find, avx512_find, neon_find;
ChainRunner baseline_run_chain, avx2_run_chain, avx512_run_chain, neon_run_chain;
