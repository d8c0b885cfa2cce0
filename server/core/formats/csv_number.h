/* Numbers as spreadsheets write them: 1234.5, 1,234.5, 1.234,5, 1 234,5 and 1.2345E+03. */
#pragma once

#include <stdbool.h>

typedef enum {
    DECIMAL_POINT,
    DECIMAL_COMMA,
    DECIMAL_UNKNOWN,
} DecimalMark;

/* False unless the cell is a finite number when read with that mark, which must be known. */
bool csv_number(const char *cell, DecimalMark mark, double *number);

/* The only mark with which the cell is a number; unknown for 12, for 1,234 and for text. */
DecimalMark csv_decimal_mark(const char *cell);
