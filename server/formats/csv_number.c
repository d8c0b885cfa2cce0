#include "formats/csv_number.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"

#define DIGITS "0123456789"

enum {
    NUMBER_SIZE = 64
};

/* The length of the thousands separator at `at`, if just three digits follow it; or 0. */
static size_t separator_length(const char *at, DecimalMark mark)
{
    const char *const separators[] = {
        mark == DECIMAL_POINT ? "," : ".", " ", "'", "\u00A0", "\u202F", "\u2019"};
    for (size_t i = 0; *at && i < COUNT_OF(separators); i++) {
        size_t length = strlen(separators[i]);
        if (strncmp(at, separators[i], length) == 0 && strspn(at + length, DIGITS) == 3) {
            return length;
        }
    }
    return 0;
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
    size_t leading = strspn(cell, DIGITS);
    bool grouped = leading >= 1 && leading <= 3 && *cell != '0';
    while (isdigit((unsigned char)*cell)) {
        *to++ = *cell++;
        cell += grouped && !isdigit((unsigned char)*cell) ? separator_length(cell, mark) : 0;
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
