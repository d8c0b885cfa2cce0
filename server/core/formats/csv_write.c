#include "core/formats/csv_write.h"

#include <csv.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <strings.h>

#include "core/base/arithmetic.h"
#include "core/tensor/value.h"

/* Excel shows longer numbers with an exponent, saves them so, and keeps only 15 digits anyway. */
#define LARGEST_PLAIN_INTEGER UINT64_C(99999999999)

/* Whether the text starts as a word does, in Latin letters or in Chinese. Signs, digits and spaces
 * come in too many scripts and widths to list. */
static bool starts_with_letter(const char *text)
{
    unsigned char lead = (unsigned char)*text;
    return isalpha(lead) || (lead >= 0xE4 && lead <= 0xE9); /* U+4000 to U+9FFF */
}

/* Such as "Mar-1" and "SEPT2", or "三月一日" and "下午3时". */
static bool may_be_date(const char *text)
{
    static const char *const months[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                         "jul", "aug", "sep", "oct", "nov", "dec"};
    static const char *const openings[] = {"一", "二", "三", "四", "五",   "六",
                                           "七", "八", "九", "十", "上午", "下午"};
    for (size_t i = 0; i < COUNT_OF(months); i++) {
        if (strncasecmp(text, months[i], 3) == 0 && strpbrk(text, "0123456789")) {
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        if (strncmp(text, openings[i], strlen(openings[i])) == 0) {
            return strstr(text, "月") || strstr(text, "时") || strchr(text, ':');
        }
    }
    return false;
}

static bool stays_text(const char *text)
{
    bool is_boolean = strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0;
    return *text == '[' || (starts_with_letter(text) && !is_boolean && !may_be_date(text));
}

Sheet sheet_begin(Text *out)
{
    text_add(out, "\xEF\xBB\xBF");
    return (Sheet){.out = out};
}

void sheet_end_row(Sheet *sheet)
{
    text_add(sheet->out, "\r\n");
    sheet->in_row = false;
}

void sheet_verbatim(Sheet *sheet, const char *text)
{
    text_add(sheet->out, sheet->in_row ? "," : "");
    text_add(sheet->out, text);
    sheet->in_row = true;
}

void sheet_text(Sheet *sheet, const char *text)
{
    sheet_verbatim(sheet, "");
    if (!text || !*text) {
        return;
    }
    Text cell = {0}, *out = sheet->out;
    text_printf(&cell, "%s%s", stays_text(text) ? "" : "'", text);
    out->failed |= cell.failed;
    size_t size = csv_write(NULL, 0, text_string(&cell), cell.length);
    if (text_reserve(out, size)) {
        out->length += csv_write(out->data + out->length, size, cell.data, cell.length);
        out->data[out->length] = '\0';
    }
    text_free(&cell);
}

void sheet_uint(Sheet *sheet, uint64_t value)
{
    char text[VALUE_TEXT_SIZE];
    snprintf(text, sizeof text, "%ju", value);
    (value > LARGEST_PLAIN_INTEGER ? sheet_text : sheet_verbatim)(sheet, text);
}

void sheet_number(Sheet *sheet, double value)
{
    char text[VALUE_TEXT_SIZE] = "";
    if (isfinite(value)) {
        snprintf(text, sizeof text, "%.12g", value);
    }
    sheet_verbatim(sheet, text);
}
