/* What the platform tells an operator's host code at one point of a sweep.
 *
 * With N reported cores:
 * - GetCoreNum and GetCoreNumAiv give N.
 * - GetCoreNumAic, where Cube cores are separate, gives their share of N, rounded up. On an A2
 *   that is half.
 * - GetCoreNumVector on a 310P gives their share of N, rounded down.
 * - CalcTschBlockDim follows from those counts. On an A2 it halves the slices only if N is even. */
#pragma once

#include "core/chip/chip.h"

/* The chip as an edited file would describe it, in which GetCoreNum answers `cores`. The other kind
 * of core keeps its proportion, so code that asks for that count follows too. */
Chip reported_chip(const Chip *chip, uint64_t cores);
