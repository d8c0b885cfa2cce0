/* An error as every reply gives it. */
#pragma once

#include "core/base/text.h"

/* Writes the member `error`. */
void put_error(Text *out, const Error *error);
