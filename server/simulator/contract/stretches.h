/* A set of a tensor's elements, in a fixed size however scattered they are. */
#pragma once

#include <stdint.h>

enum {
    MAX_LISTED_STRETCHES = 256,
    STRETCH_BUCKETS = 256,
};

/* The elements from `begin` up to `end`. */
typedef struct {
    int64_t begin, end;
} Stretch;

typedef struct {
    Stretch within; /* that the buckets divide, from its start */
    uint64_t count, elements;
    int64_t last_end;
    Stretch listed[MAX_LISTED_STRETCHES]; /* the first ones */
    uint64_t buckets[STRETCH_BUCKETS];    /* how many of the elements each has */
} Stretches;

/* In elements, and at least 1. */
uint64_t stretch_bucket_size(Stretch within);

/* They must come in the order of their beginnings. Those that touch are joined, and what is not
 * within the set's bounds is left out. */
void stretches_add(Stretches *set, Stretch stretch);
