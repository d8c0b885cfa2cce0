/* Writing JSON straight into a Text, with numbers that read back exactly.
 *
 * `key` names the member inside an object, and is NULL inside an array and at the top. Commas are
 * placed automatically. Allocation failures collect in the Text. */
#pragma once

#include "core/base/text.h"
#include "core/tensor/shape.h"
#include "core/tensor/value.h"

void open_object(Text *out, const char *key);
void close_object(Text *out);
void open_array(Text *out, const char *key);
void close_array(Text *out);

void put_null(Text *out, const char *key);
void put_bool(Text *out, const char *key, bool value);

/* NULL is null. Bytes that are not UTF-8 become U+FFFD. */
void put_string(Text *out, const char *key, const char *value);

/* A string beyond 2^53. */
void put_uint(Text *out, const char *key, uint64_t value);

/* Null in place of 0, for a number that may be absent. */
void put_positive(Text *out, const char *key, uint64_t value);

/* Null if it is not finite. put_rounded keeps that many decimal places. */
void put_number(Text *out, const char *key, double value);
void put_rounded(Text *out, const char *key, double value, int decimals);

/* An element: a string for nan, inf, -inf and integers beyond 2^53. */
void put_value(Text *out, const char *key, Bits bits, DType dtype);

void put_shape(Text *out, const char *key, const Shape *shape);

/* Text that is JSON already, and that this program wrote. */
void put_json(Text *out, const char *key, const char *json);
