/* Values to and from text. */
#include "core/tensor/value.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "core/base/arithmetic.h"

void double_format(double number, char text[VALUE_TEXT_SIZE])
{
    if (number != 0 && fabs(number) < 1e15 && number == trunc(number)) {
        snprintf(text, VALUE_TEXT_SIZE, "%jd", (intmax_t)number); /* the same text, sooner */
        return;
    }
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, VALUE_TEXT_SIZE, "%.*g", digits, number);
        if (strtod(text, NULL) == number) {
            return;
        }
    }
}

void value_format(Bits bits, DType dtype, char text[VALUE_TEXT_SIZE])
{
    double number = value_to_double(bits, dtype);
    if (!dtype_is_signed(dtype)) {
        snprintf(text, VALUE_TEXT_SIZE, "%ju", bits);
    } else if (!dtype_is_float(dtype)) {
        snprintf(text, VALUE_TEXT_SIZE, "%jd", value_to_int64(bits, dtype));
    } else if (!isfinite(number)) {
        snprintf(text, VALUE_TEXT_SIZE, "%s", isnan(number) ? "nan" : number < 0 ? "-inf" : "inf");
    } else if (number == 0 && signbit(number)) {
        snprintf(text, VALUE_TEXT_SIZE, "-0.0"); /* many readers take -0 for an integer */
    } else {
        double_format(number, text);
    }
}

static bool refuse(const char *text, DType dtype, const char *field, Error *error)
{
    char lowest[VALUE_TEXT_SIZE], highest[VALUE_TEXT_SIZE];
    value_format(value_lowest(dtype), dtype, lowest);
    value_format(value_highest(dtype), dtype, highest);
    if (dtype_is_float(dtype)) {
        return FAIL(error, ERROR_INVALID, field,
                    "%.40s is beyond %s, which ends at %s. Write \"inf\" or \"-inf\" for an "
                    "infinity, or choose a wider {dtype}.",
                    text, dtype_name(dtype), highest);
    }
    return FAIL(error, ERROR_INVALID, field,
                "%.40s does not fit %s, which holds whole numbers from %s to %s.", text,
                dtype_name(dtype), lowest, highest);
}

static bool fit_integer(bool negative, uint64_t magnitude, DType dtype, Bits *bits)
{
    *bits = (negative ? 0 - magnitude : magnitude) & value_mask(dtype);
    return magnitude <= (negative ? value_lowest(dtype) : value_highest(dtype));
}

bool value_from_double(double number, DType dtype, const char *field, Bits *bits, Error *error)
{
    bool fits = false;
    if (dtype_is_float(dtype)) {
        *bits = value_round(number, dtype, ROUND_NEAREST_EVEN);
        fits = !isfinite(number) || isfinite(value_to_double(*bits, dtype));
    } else if (number == trunc(number) && fabs(number) < 0x1p64) {
        fits = fit_integer(number < 0, (uint64_t)fabs(number), dtype, bits);
    }
    if (fits) {
        return true;
    }
    char text[VALUE_TEXT_SIZE];
    double_format(number, text);
    return refuse(text, dtype, field, error);
}

/* The exact magnitude of well-formed decimal text, if it is a whole number below 2^64. */
static bool whole_magnitude(const char *text, uint64_t *magnitude)
{
    const char *digits = text + strcspn(text, "0123456789.");
    const char *end = digits + strspn(digits, "0123456789.");
    double exponent = tolower((unsigned char)*end) == 'e' ? strtod(end + 1, NULL) : 0;
    double whole_digits = (double)strspn(digits, "0123456789") + exponent;

    *magnitude = 0;
    for (const char *at = digits; at < end; at++) {
        if (*at == '.') {
            continue;
        }
        uint64_t digit = (uint64_t)(*at - '0');
        if (whole_digits-- < 1 ? digit != 0
                               : !checked_multiply(*magnitude, 10, magnitude) ||
                                     !checked_add(*magnitude, digit, magnitude)) {
            return false;
        }
    }
    while (*magnitude != 0 && whole_digits-- >= 1) {
        if (!checked_multiply(*magnitude, 10, magnitude)) {
            return false;
        }
    }
    return true;
}

bool value_parse(const char *text, DType dtype, const char *field, Bits *bits, Error *error)
{
    if (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0) {
        return value_from_double(strcasecmp(text, "true") == 0, dtype, field, bits, error);
    }
    char *end = NULL;
    double number = strtod(text, &end);
    if (end == text || end[strspn(end, " \t")] || strpbrk(text, "xX(")) {
        return FAIL(error, ERROR_INVALID, field,
                    "\"%.40s\" is not a number. Write a decimal number, \"nan\", \"inf\" or "
                    "\"-inf\".",
                    text);
    }
    bool spelt_out = !strpbrk(text, "0123456789");
    if (spelt_out || (dtype_is_float(dtype) && isfinite(number))) {
        return value_from_double(number, dtype, field, bits, error);
    }
    uint64_t magnitude = 0;
    return (!dtype_is_float(dtype) && whole_magnitude(text, &magnitude) &&
            fit_integer(number < 0, magnitude, dtype, bits)) ||
           refuse(text, dtype, field, error);
}
