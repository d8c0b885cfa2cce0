/* One line, as an element of each type and as a moment. What is accepted survives being printed. */
#include "core/tensor/value.h"

#include <math.h>

#include "core/base/timestamp.h"
#include "fuzz/support/fuzz.h"

static bool read_element(const char *text, DType dtype)
{
    Bits bits = 0, again = 0;
    Error error = {0};
    if (!value_parse(text, dtype, "x1", &bits, &error)) {
        return expect_refusal(&error);
    }
    char printed[VALUE_TEXT_SIZE], *end = NULL;
    value_format(bits, dtype, printed);
    expect_ok(value_parse(printed, dtype, "x1", &again, &error));
    expect(again == bits && (bits & ~value_mask(dtype)) == 0, "%s as %s", text, dtype_name(dtype));

    /* Nothing is changed silently, but for rounding to a float type. */
    double meant = strtod(text, &end), got = value_to_double(bits, dtype);
    bool kept = dtype_is_float(dtype)
                    ? fpclassify(meant) == fpclassify(got) || isfinite(meant + got)
                    : meant == got;
    expect(end == text || kept, "%s is %s as %s", text, printed, dtype_name(dtype));
    return true;
}

static bool read_moment(const char *text)
{
    char first[TIMESTAMP_SIZE], last[TIMESTAMP_SIZE], again[TIMESTAMP_SIZE];
    Error error = {0};
    if (!timestamp_parse(text, false, "since", first, &error)) {
        return expect_refusal(&error);
    }
    expect_ok(timestamp_parse(text, true, "until", last, &error));
    expect(strcmp(first, last) <= 0, "%s runs from %s to %s", text, first, last);
    expect_ok(timestamp_parse(last, false, "since", again, &error));
    expect(strcmp(again, last) == 0, "%s becomes %s", last, again);
    return true;
}

bool fuzz_target(char *input, size_t size)
{
    (void)size;
    const char *text = take_line(&input);
    bool accepted = read_moment(text);
    for (DType dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        accepted |= read_element(text, dtype);
    }
    return accepted;
}
