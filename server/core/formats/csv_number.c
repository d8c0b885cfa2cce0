#include "core/formats/csv_number.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/arithmetic.h"

#define DIGITS "0123456789"

enum {
    NUMBER_SIZE = 64
};

/* Returns the thousands separator that follows the cell's first digits, or NULL. A cell can use
 * only one kind, so the comma in 1 899,980 is not a thousands separator. */
static const char *find_separator(const char *digits, DecimalMark mark)
{
    const char *const separators[] = {
        mark == DECIMAL_POINT ? "," : ".", " ", "'", "\u00A0", "\u202F", "\u2019"};
    size_t leading = strspn(digits, DIGITS);
    bool may_group = leading >= 1 && leading <= 3 && *digits != '0';
    for (size_t i = 0; may_group && i < COUNT_OF(separators); i++) {
        if (strncmp(digits + leading, separators[i], strlen(separators[i])) == 0) {
            return separators[i];
        }
    }
    return NULL;
}

/* Moves past the separator, if it is there and just three digits follow it. */
static const char *skip_separator(const char *at, const char *separator)
{
    size_t length = strlen(separator);
    return strncmp(at, separator, length) == 0 && strspn(at + length, DIGITS) == 3 ? at + length
                                                                                   : at;
}

/* Copies the cell with full-width digits and signs as ASCII. False if it is too long. */
static bool narrow(const char *cell, char ascii[NUMBER_SIZE])
{
    size_t length = 0;
    for (const unsigned char *at = (const unsigned char *)cell; *at && length < NUMBER_SIZE;) {
        bool wide = at[0] == 0xEF && at[1] == 0xBC && at[2] >= 0x8B && at[2] <= 0x99;
        ascii[length++] = (char)(wide ? at[2] - 0x8B + '+' : *at);
        at += wide ? 3 : 1;
    }
    if (length < NUMBER_SIZE) {
        ascii[length] = '\0';
    }
    return length < NUMBER_SIZE;
}

bool csv_number(const char *cell, DecimalMark mark, double *number)
{
    assert(mark != DECIMAL_UNKNOWN);
    char ascii[NUMBER_SIZE] = "", plain[NUMBER_SIZE], *to = plain, *end = NULL;
    cell += *cell == '\''; /* how a spreadsheet keeps a cell as text */
    if (!narrow(cell, ascii)) {
        return false;
    }
    cell = ascii;
    if (*cell == '-' || *cell == '+') {
        *to++ = *cell++;
    }
    const char *separator = find_separator(cell, mark);
    while (isdigit((unsigned char)*cell)) {
        *to++ = *cell++;
        cell = separator ? skip_separator(cell, separator) : cell;
    }
    if (*cell == (mark == DECIMAL_POINT ? '.' : ',')) {
        *to++ = '.';
        cell++;
    }
    size_t rest = strspn(cell, DIGITS "eE+-");
    memcpy(to, cell, rest);
    to[rest] = '\0';
    *number = strtod(plain, &end);
    return !cell[rest] && end > plain && !*end && isfinite(*number);
}

DecimalMark csv_decimal_mark(const char *cell)
{
    double number = 0;
    bool point = csv_number(cell, DECIMAL_POINT, &number);
    if (point == csv_number(cell, DECIMAL_COMMA, &number)) {
        return DECIMAL_UNKNOWN;
    }
    return point ? DECIMAL_POINT : DECIMAL_COMMA;
}
