#include "simulator/check/range_map.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/arithmetic.h"

enum {
    PAGE_BITS = 8 * 8192
};

typedef struct {
    uint64_t value;
    uint32_t end; /* within the page. It begins where the run before it ends */
} Run;

/* Neighbouring runs differ. A page with no runs has `value` everywhere. */
typedef struct RangePage {
    uint64_t value;
    Run *runs;
    uint32_t count, capacity;
} RangePage;

/* The index of the run that holds a bit. */
static uint32_t find_run(const RangePage *page, uint32_t bit)
{
    uint32_t low = 0, high = page->count - 1;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (page->runs[middle].end > bit) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

/* The range that begins at a bit, up to the end of its page at most. */
static Range range_at(const RangeMap *map, int64_t bit)
{
    uint64_t index = (uint64_t)bit / PAGE_BITS;
    if (index >= map->page_count) {
        return (Range){{bit, INT64_MAX}, 0};
    }
    const RangePage *page = &map->pages[index];
    Run run = page->count == 0 ? (Run){page->value, PAGE_BITS}
                               : page->runs[find_run(page, (uint64_t)bit % PAGE_BITS)];
    return (Range){{bit, (int64_t)(index * PAGE_BITS + run.end)}, run.value};
}

Range range_map_first(const RangeMap *map, Span span)
{
    if (span_is_empty(span)) {
        return (Range){span, 0};
    }
    Range range = range_at(map, span.begin);
    while (range.span.end < span.end && range.span.end % PAGE_BITS == 0) {
        Range next = range_at(map, range.span.end);
        if (next.value != range.value) {
            break;
        }
        range.span.end = next.span.end;
    }
    range.span = span_common(range.span, span);
    return range;
}

/* One change adds at most two runs. */
static bool prepare_runs(RangePage *page)
{
    if (page->count + 2 > page->capacity) {
        uint32_t capacity = 2 * page->capacity + 4;
        Run *runs = realloc(page->runs, capacity * sizeof *runs);
        if (!runs) {
            return false;
        }
        page->runs = runs;
        page->capacity = capacity;
    }
    if (page->count == 0) {
        page->runs[page->count++] = (Run){page->value, PAGE_BITS};
    }
    return true;
}

static bool set_in_page(RangePage *page, uint32_t begin, uint32_t end, uint64_t value)
{
    if (end - begin == PAGE_BITS || (page->count == 0 && page->value == value)) {
        page->count = 0;
        page->value = value;
        return true;
    }
    if (!prepare_runs(page)) {
        return false;
    }
    /* The runs from `first` up to `after` give way to one or two new runs. */
    Run added[2];
    uint32_t count = 0, first = begin == 0 ? 0 : find_run(page, begin - 1);
    uint32_t after = end == PAGE_BITS ? page->count : find_run(page, end);
    if (begin > 0 && page->runs[first].value != value) {
        added[count++] = (Run){page->runs[first].value, begin};
    }
    if (after < page->count && page->runs[after].value == value) {
        end = page->runs[after++].end;
    }
    added[count++] = (Run){value, end};
    if (first + count != after) {
        memmove(page->runs + first + count, page->runs + after,
                (page->count - after) * sizeof(Run));
        page->count = page->count + first + count - after;
    }
    page->runs[first] = added[0];
    page->runs[first + count - 1] = added[count - 1];
    return true;
}

static bool add_pages(RangeMap *map, size_t needed)
{
    size_t count = larger(needed, 2 * map->page_count);
    RangePage *pages = realloc(map->pages, count * sizeof *pages);
    if (!pages) {
        return false;
    }
    memset(pages + map->page_count, 0, (count - map->page_count) * sizeof *pages);
    *map = (RangeMap){pages, count};
    return true;
}

bool range_map_set(RangeMap *map, Span span, uint64_t value)
{
    if (span_is_empty(span)) {
        return true;
    }
    uint64_t begin = (uint64_t)span.begin, end = (uint64_t)span.end;
    size_t needed = divide_up(end, PAGE_BITS);
    bool ok = needed <= map->page_count || add_pages(map, needed);
    for (size_t i = begin / PAGE_BITS; ok && i < needed; i++) {
        ok = set_in_page(&map->pages[i], (uint32_t)excess(begin, i * PAGE_BITS),
                         (uint32_t)smaller(end - i * PAGE_BITS, PAGE_BITS), value);
    }
    return ok;
}

void range_map_clear(RangeMap *map)
{
    for (size_t i = 0; i < map->page_count; i++) {
        map->pages[i].value = map->pages[i].count = 0;
    }
}

void range_map_free(RangeMap *map)
{
    for (size_t i = 0; i < map->page_count; i++) {
        free(map->pages[i].runs);
    }
    free(map->pages);
    *map = (RangeMap){0};
}
