/* Tensor shapes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/base/error.h"

enum {
    MAX_RANK = 8,
    SHAPE_TEXT_SIZE = MAX_RANK * 22 + 3
};

/* This is far more than any memory holds, but low enough that byte counts and padding cannot
 * overflow. */
#define MAX_ELEMENTS (UINT64_C(1) << 56)

/* Built by shape_append or shape_parse, it has at most MAX_ELEMENTS. Zeroed, it is a scalar. */
typedef struct {
    int rank;
    uint64_t axes[MAX_RANK];
} Shape;

bool shape_append(Shape *shape, uint64_t length, const char *field, Error *error);

/* Reads "8,2048", "(8, 2048)", "[8 2048]" or "8x2048"; "()" is a scalar. */
bool shape_parse(const char *text, const char *field, Shape *shape, Error *error);

uint64_t shape_elements(const Shape *shape);
bool shape_equal(const Shape *a, const Shape *b);

/* Writes "[8, 2048]" and returns `text`. */
const char *shape_format(const Shape *shape, char text[SHAPE_TEXT_SIZE]);
