/* A replacement's request and its comparison, for the HTTP API and the command line alike. */
#pragma once

#include "app/service/replacement_timing.h"
#include "core/json/read.h"

/* The choices point into the body. */
bool read_replacement_choices(Catalogue *chips, const Json *body, ReplacementChoices *choices,
                              Error *error);

/* Writes "comparison". */
void put_replacement_timing(Text *out, const ReplacementTiming *timing);
