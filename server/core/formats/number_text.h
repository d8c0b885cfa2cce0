/* Tells a list of numbers in text from raw elements that happen to be printable. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Looks at the start of the bytes. They may be in UTF-16, UTF-32 or any superset of ASCII. */
bool is_number_text(const char *bytes, size_t size);
