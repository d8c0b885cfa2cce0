/* Spends a track's cases on its settings.
 *
 * With a reference, the values include ties, wide and edge values, and every value of one 16-bit
 * input or of two 8-bit ones. */
#pragma once

#include "simulator/search/state.h"

void explore_track(Runner *runner);

/* The setting that has the most weight, or NULL if none has any. */
Setting *main_setting(const Track *track);
