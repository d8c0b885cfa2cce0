/* JSON as RFC 8259 defines it. cJSON takes more than that, so it cannot judge a reply. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A NUL follows the text. */
bool is_strict_json(const char *text, size_t size);
