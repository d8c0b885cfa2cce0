/* An export, for a person at a terminal. The text holds the user's own, so show it with
 * terminal_print. */
#pragma once

#include "app/service/replacement_timing.h"

/* What was written, and the method for each type. */
void add_export_text(Text *out, const Export *export, const char *folder);

/* The original and its replacement, side by side. */
void add_replacement_timing_text(Text *out, const ReplacementTiming *timing);

/* The warnings, and what to do next. */
void add_export_ending(Text *out, const Export *export, const char *folder, bool needs_compute);
