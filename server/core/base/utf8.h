/* Checks on UTF-8 text. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The length of the well-formed UTF-8 character at `bytes`, or 0 if there is none. */
size_t utf8_character_length(const char *bytes, size_t available);

bool utf8_is_valid(const char *bytes, size_t length);

/* Removes each character that was cut short by a limit in bytes, such as "%.60s". */
void utf8_drop_cut_characters(char *text);
