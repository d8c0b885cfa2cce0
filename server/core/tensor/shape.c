#include "core/tensor/shape.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/arithmetic.h"

bool shape_append(Shape *shape, uint64_t length, const char *field, Error *error)
{
    if (shape->rank == MAX_RANK) {
        return FAIL(error, ERROR_INVALID, field, "A shape has at most %d axes. Merge some.",
                    MAX_RANK);
    }
    /* Empty axes count as 1, so that no product of some of the axes can overflow either. */
    uint64_t product = larger(length, 1);
    bool fits = true;
    for (int i = 0; fits && i < shape->rank; i++) {
        fits = checked_multiply(product, larger(shape->axes[i], 1), &product);
    }
    if (!fits || product > MAX_ELEMENTS) {
        return FAIL(error, ERROR_INVALID, field,
                    "The shape has more than 2^56 elements. Use a smaller one.");
    }
    shape->axes[shape->rank++] = length;
    return true;
}

static const char *skip_space(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

/* Steps over one of `tokens` and the space after it. Returns which, or -1. */
static int accept(const char **at, const char *const *tokens, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strncmp(*at, tokens[i], strlen(tokens[i])) == 0) {
            *at = skip_space(*at + strlen(tokens[i]));
            return (int)i;
        }
    }
    return -1;
}

bool shape_parse(const char *text, const char *field, Shape *shape, Error *error)
{
    static const char *const openers[] = {"(", "[", "{", "（", "torch.Size(["};
    static const char *const closers[] = {")", "]", "}", "）", "])"};
    static const char *const separators[] = {",", "，", "x", "X", "*", "×"};
    enum {
        COMMAS = 2
    }; /* only these may also end the list, as in Python's (8,) */

    Shape parsed = {0};
    const char *at = skip_space(text);
    int bracket = accept(&at, openers, COUNT_OF(openers)), separator = -1;
    while (isdigit((unsigned char)*at)) {
        char *end = NULL;
        if (!shape_append(&parsed, strtoull(at, &end, 10), field, error)) {
            return false;
        }
        at = skip_space(end);
        separator = accept(&at, separators, COUNT_OF(separators));
    }
    bool closed = bracket < 0 ? parsed.rank > 0 : accept(&at, &closers[bracket], 1) == 0;
    if (!closed || *at || separator >= COMMAS) {
        return FAIL(error, ERROR_INVALID, field,
                    "\"%.60s\" is not a shape. Write whole numbers from 0 up, such as 8,2048 or "
                    "8x2048.",
                    text);
    }
    *shape = parsed;
    return true;
}

uint64_t shape_elements(const Shape *shape)
{
    uint64_t elements = 1;
    for (int i = 0; i < shape->rank; i++) {
        elements *= shape->axes[i];
    }
    return elements;
}

bool shape_equal(const Shape *a, const Shape *b)
{
    return a->rank == b->rank && memcmp(a->axes, b->axes, (size_t)a->rank * sizeof *a->axes) == 0;
}

const char *shape_format(const Shape *shape, char text[SHAPE_TEXT_SIZE])
{
    int used = snprintf(text, SHAPE_TEXT_SIZE, "[");
    for (int i = 0; i < shape->rank; i++) {
        used += snprintf(text + used, (size_t)(SHAPE_TEXT_SIZE - used), "%s%ju", i ? ", " : "",
                         shape->axes[i]);
    }
    snprintf(text + used, (size_t)(SHAPE_TEXT_SIZE - used), "]");
    return text;
}
