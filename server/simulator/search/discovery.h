/* Finds the ways in which an operator can be called: its ranks, the shapes of its inputs, and the
 * values of its controls.
 *
 * Inputs get equal shapes. They get others only if shape inference broadcasts, if the kernel reads
 * just one element or axis of an input, or if equal shapes do not work. */
#pragma once

#include "simulator/search/state.h"

/* Adds the track's settings, and gives each one its weight. */
void discover_settings(Runner *runner);
