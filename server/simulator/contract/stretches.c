#include "simulator/contract/stretches.h"

#include "core/base/arithmetic.h"

uint64_t stretch_bucket_size(Stretch within)
{
    return larger(divide_up((uint64_t)within.end - (uint64_t)within.begin, STRETCH_BUCKETS), 1);
}

static void fill_buckets(Stretches *set, Stretch stretch)
{
    uint64_t size = stretch_bucket_size(set->within);
    uint64_t end = (uint64_t)(stretch.end - set->within.begin);
    for (uint64_t at = (uint64_t)(stretch.begin - set->within.begin), next; at < end; at = next) {
        next = smaller((at / size + 1) * size, end);
        set->buckets[at / size] += next - at;
    }
}

void stretches_add(Stretches *set, Stretch stretch)
{
    int64_t least = set->count > 0 ? set->last_end : set->within.begin;
    stretch.begin = stretch.begin > least ? stretch.begin : least;
    stretch.end = stretch.end < set->within.end ? stretch.end : set->within.end;
    if (stretch.begin >= stretch.end) {
        return;
    }
    bool is_new = set->count == 0 || stretch.begin > set->last_end;
    set->count += is_new;
    if (set->count <= MAX_LISTED_STRETCHES) {
        Stretch *last = &set->listed[set->count - 1];
        *last = (Stretch){is_new ? stretch.begin : last->begin, stretch.end};
    }
    set->elements += (uint64_t)(stretch.end - stretch.begin);
    set->last_end = stretch.end;
    fill_buckets(set, stretch);
}
