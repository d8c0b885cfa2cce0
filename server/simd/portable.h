/* The definition of every primitive, one element at a time. */
#pragma once

#include "simd/simd.h"

Primitive *portable_find(const VectorSpec *spec);
