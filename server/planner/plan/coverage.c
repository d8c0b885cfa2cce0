/* The tiles of a block form three strips: the full tiles, the copied part of the last tile, and the
 * rest of the last tile. A segment is a range in which no strip begins or ends. The same strips
 * cover all its elements, so it is counted with a formula. After the first few blocks of a run,
 * every block has the same pattern, so one block is counted and the count is multiplied. */
#include "planner/plan/coverage.h"

#include "core/base/arithmetic.h"

/* The same strip in each block of a run. Of every `period` elements, the first `kept` are copied.
 */
typedef struct {
    const BlockRun *run;
    uint64_t start, extent; /* in the run's first block */
    uint64_t period, kept;
} Strips;

typedef struct {
    Strips strips[3 * MAX_BLOCK_RUNS];
    int strip_count;
    uint64_t blocks_end;
    Coverage coverage;
} Counter;

/* The range of the run's blocks in which this strip covers `position`. */
static Range blocks_over(const Strips *strips, uint64_t position)
{
    if (position < strips->start) {
        return (Range){0, 0};
    }
    const BlockRun *run = strips->run;
    uint64_t into = position - strips->start;
    uint64_t ended = divide_up(excess(into + 1, strips->extent), run->length);
    return (Range){ended, excess(smaller(into / run->length + 1, run->count), ended)};
}

/* The next place at which one of these strips begins or ends. */
static uint64_t next_end(const Strips *strips, Range over)
{
    const BlockRun *run = strips->run;
    uint64_t unstarted = over.offset + over.length, next = UINT64_MAX;
    if (unstarted < run->count) {
        next = strips->start + unstarted * run->length;
    }
    return over.length ? smaller(next, strips->start + over.offset * run->length + strips->extent)
                       : next;
}

static uint64_t phase(const Strips *strips, uint64_t block, uint64_t position)
{
    return (position - strips->start - block * strips->run->length) % strips->period;
}

static bool is_copied(const Counter *counter, const Range *over, uint64_t position)
{
    for (int i = 0; i < counter->strip_count; i++) {
        /* A gap is under 32 elements wide. If an element is in a gap of 64 blocks in a row, it is
         * in a gap of all of them. */
        for (uint64_t j = 0; j < smaller(over[i].length, 2 * COPY_UNIT); j++) {
            if (phase(&counter->strips[i], over[i].offset + j, position) <
                counter->strips[i].kept) {
                return true;
            }
        }
    }
    return false;
}

static void add_missed(MissedElements *missed, Range first, uint64_t elements)
{
    if (missed->elements == 0 || first.offset < missed->first.offset) {
        missed->first = first;
    } else if (missed->first.offset + missed->first.length == first.offset) {
        missed->first.length += first.length;
    }
    missed->elements += elements;
}

/* An element is missed only if every strip misses it, so it is enough to look at the gaps of one
 * strip. */
static void count_gaps(Counter *counter, const Range *over, int index, Range segment,
                       uint64_t times)
{
    const Strips *strips = &counter->strips[index];
    uint64_t period = strips->period, start = phase(strips, over[index].offset, segment.offset);
    for (uint64_t gap = strips->kept; gap < period; gap++) {
        uint64_t distance = (gap + period - start) % period;
        if (distance < segment.length && !is_copied(counter, over, segment.offset + distance)) {
            add_missed(&counter->coverage.missed[MISS_ROUNDED_DOWN],
                       (Range){segment.offset + distance, 1},
                       times * divide_up(segment.length - distance, period));
        }
    }
}

/* Counts the segment that starts at `position`, and returns where it ends. */
static uint64_t count_segment(Counter *counter, uint64_t position, uint64_t end, uint64_t times)
{
    Range over[COUNT_OF(counter->strips)];
    bool in_a_tile = false, all_copied = false;
    int gapped = -1;
    for (int i = 0; i < counter->strip_count; i++) {
        const Strips *strips = &counter->strips[i];
        over[i] = blocks_over(strips, position);
        end = smaller(end, next_end(strips, over[i]));
        if (over[i].length > 0) {
            in_a_tile = true;
            all_copied |= strips->kept == strips->period;
            gapped = strips->kept > 0 ? i : gapped;
        }
    }
    Range segment = {position, end - position};
    if (gapped < 0) {
        Miss outside = position < counter->blocks_end ? MISS_AFTER_TILES : MISS_AFTER_BLOCKS;
        add_missed(&counter->coverage.missed[in_a_tile ? MISS_ROUNDED_DOWN : outside], segment,
                   times * segment.length);
    } else if (!all_copied) {
        count_gaps(counter, over, gapped, segment, times);
    }
    return end;
}

static void count_range(Counter *counter, uint64_t from, uint64_t to, uint64_t times)
{
    while (from < to) {
        from = count_segment(counter, from, to, times);
    }
}

static void add_strips(Counter *counter, const Plan *plan, const BlockRun *run, DType dtype)
{
    uint64_t tile = plan->tile_length, full = run->full_tiles * tile;
    uint64_t copied = plan_copied(plan, dtype, run->last_tile);
    const Strips parts[] = {
        {run, run->offset, full, tile, plan_copied(plan, dtype, tile)},
        {run, run->offset + full, copied, 1, 1},
        {run, run->offset + full + copied, run->last_tile - copied, 1, 0},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].extent > 0) {
            counter->strips[counter->strip_count++] = parts[i];
        }
    }
}

/* `earlier_reach` is how far the tiles of earlier runs reach. */
static void count_run(Counter *counter, const Plan *plan, const BlockRun *run,
                      uint64_t earlier_reach, uint64_t elements)
{
    uint64_t spill = excess(run_span(plan, run), run->length);
    uint64_t steady = divide_up(larger(excess(earlier_reach, run->offset), spill), run->length);
    uint64_t whole = smaller(run->count, excess(elements, run->offset) / run->length);
    uint64_t from = run->offset;
    if (steady < whole) {
        uint64_t sample = run->offset + steady * run->length;
        count_range(counter, from, sample, 1);
        count_range(counter, sample, sample + run->length, whole - steady);
        from = run->offset + whole * run->length;
    }
    count_range(counter, from, smaller(run_end(run), elements), 1);
}

uint64_t coverage_extent(const Plan *plan, const BlockRun *run, DType dtype)
{
    uint64_t tile = plan->tile_length, of_full = plan_copied(plan, dtype, tile);
    uint64_t of_last = plan_copied(plan, dtype, run->last_tile);
    if (of_last > 0) {
        return run->full_tiles * tile + of_last;
    }
    return run->full_tiles && of_full ? (run->full_tiles - 1) * tile + of_full : 0;
}

uint64_t coverage_sum(const Plan *plan, const BlockRun *run, uint64_t full, uint64_t last,
                      uint64_t elements)
{
    uint64_t tile = larger(plan->tile_length, 1), room = excess(elements, run->offset);
    uint64_t inside =
        smaller(run->count, divide_up(excess(room + 1, run_span(plan, run)), run->length));
    uint64_t sum = inside * (run->full_tiles * full + last);
    for (uint64_t block = inside; block < run->count && block * run->length < room; block++) {
        uint64_t left = room - block * run->length, tiles = smaller(left / tile, run->full_tiles);
        sum += tiles * full + smaller(left - tiles * tile, tiles < run->full_tiles ? full : last);
    }
    return sum;
}

Coverage coverage_measure(const Plan *plan, DType dtype, uint64_t elements)
{
    Counter counter = {.strip_count = 0};
    const BlockRun *runs_end = plan->runs + plan->run_count;
    for (const BlockRun *run = plan->runs; run < runs_end; run++) {
        add_strips(&counter, plan, run, dtype);
        counter.blocks_end = run_end(run);
    }
    Coverage *coverage = &counter.coverage;
    uint64_t earlier_reach = 0, copies = 0;
    for (const BlockRun *run = plan->runs; run < runs_end; run++) {
        count_run(&counter, plan, run, earlier_reach, elements);
        uint64_t last_block = run_end(run) - run->length,
                 extent = coverage_extent(plan, run, dtype);
        earlier_reach = larger(earlier_reach, last_block + run_span(plan, run));
        coverage->reach = larger(coverage->reach, extent ? last_block + extent : 0);
        copies += coverage_sum(plan, run, plan_copied(plan, dtype, plan->tile_length),
                               plan_copied(plan, dtype, run->last_tile), elements);
    }
    count_range(&counter, counter.blocks_end, elements, 1);

    coverage->repeats = copies - elements;
    for (Miss miss = 0; miss < MISS_COUNT; miss++) {
        coverage->repeats += coverage->missed[miss].elements;
    }
    return *coverage;
}
