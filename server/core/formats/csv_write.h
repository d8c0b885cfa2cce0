/* Writing CSV that a spreadsheet shows as it was meant: UTF-8 with a BOM, and CRLF.
 *
 * Quotes do not keep a spreadsheet from running a cell as a formula, or from turning it into a
 * number or a date. So a cell at risk gets an apostrophe in front, as does one that starts with an
 * apostrophe: taking one off always gives the text back. */
#pragma once

#include <stdint.h>

#include "core/base/text.h"

/* Allocation failures collect in `out`. */
typedef struct {
    Text *out;
    bool in_row;
} Sheet;

Sheet sheet_begin(Text *out);
void sheet_end_row(Sheet *sheet);

/* Each adds a cell. NULL and NaN are empty ones. */
void sheet_text(Sheet *sheet, const char *text);
void sheet_uint(Sheet *sheet, uint64_t value);
void sheet_number(Sheet *sheet, double value);

/* Without the apostrophe, for text of our own that is known to be safe. */
void sheet_verbatim(Sheet *sheet, const char *text);
