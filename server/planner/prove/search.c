/* Each task takes one x1 against every x2. The values are sorted by class, so a strip of them falls
 * in one class, and its wrong pairs are counted without looking at them one by one. */
#include "planner/prove/search.h"

#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "core/reference/reference.h"
#include "core/tensor/gather.h"
#include "planner/emulate/machine.h"

enum {
    MAX_VALUES = 1 << 16,
    STRIP = 64 * LONGEST_STRIP,
    CACHE_LINE = 64
};

typedef struct {
    uint64_t pairs, wrong_pairs;
    uint64_t first_wrong; /* x1's index times MAX_VALUES, plus x2's */
} Count;

typedef struct {
    _Alignas(CACHE_LINE) Count counts[CLASS_COUNT];
    _Alignas(CACHE_LINE) uint8_t expected[STRIP];
    uint8_t *buffers[MAX_BUFFERS];
} Worker;

typedef struct {
    const Claim *claim;
    const TimeLimit *time_limit;
    Sequence machine;
    bool overwrites_x1, overwrites_x2;
    unsigned size;
    _Alignas(CACHE_LINE) uint8_t values[(MAX_VALUES + LONGEST_STRIP) * sizeof(uint16_t)];
    size_t class_ends[CLASS_COUNT];
    Worker *workers;
} Search;

static void sort_values(Search *search)
{
    DType dtype = search->claim->dtype;
    Bits highest = dtype == DTYPE_BOOL ? 1 : value_mask(dtype);
    size_t count = 0;
    for (InputClass wanted = 0; wanted < CLASS_COUNT; wanted++) {
        for (Bits value = 0; value <= highest; value++) {
            if (class_of_value(value, dtype) == wanted) {
                value_store(search->values, count++, search->size, value);
            }
        }
        search->class_ends[wanted] = count;
    }
}

static size_t count_differences(const uint8_t *got, const uint8_t *expected, size_t length)
{
    size_t count = 0, at = 0;
    for (; at + CACHE_LINE <= length; at += CACHE_LINE) {
        uint8_t in_line = 0; /* a fixed length and a narrow sum, so that it is vectorised */
        for (size_t i = 0; i < CACHE_LINE; i++) {
            in_line += got[at + i] != expected[at + i];
        }
        count += in_line;
    }
    for (; at < length; at++) {
        count += got[at] != expected[at];
    }
    return count;
}

static void compute_expected(const Search *search, Worker *worker, const uint8_t *x1,
                             const uint8_t *x2, size_t length)
{
    const Claim *claim = search->claim;
    Shape row = {1, {length}};
    Broadcast broadcast;
    broadcast_shapes(&(Shape){0}, &row, NULL, &broadcast, &(Error){0});
    Tensor inputs[] = {{claim->dtype, .data = (void *)x1}, {claim->dtype, row, .data = (void *)x2}};
    Problem problem = {.op = claim->op, .broadcast = &broadcast, .inputs = inputs};
    reference_compute(&problem, &(Tensor){DTYPE_UINT8, row, .data = worker->expected}, NULL);
}

static void search_strip(const Search *search, Worker *worker, size_t row, size_t first,
                         size_t length, Count *count)
{
    const uint8_t *x1 = search->values + row * search->size;
    const uint8_t *x2 = search->values + first * search->size;
    if (first == 0 || search->overwrites_x1) {
        gather_copies(x1, search->size, (size_t)STRIP * search->size, worker->buffers[SLOT_X1]);
    }
    /* A few spare pairs cost less than the rest of a run that a chain cannot take. */
    size_t padded = round_up(length, LONGEST_STRIP);
    if (search->overwrites_x2) {
        memcpy(worker->buffers[SLOT_X2], x2, padded * search->size);
    } else {
        worker->buffers[SLOT_X2] = (uint8_t *)x2;
    }
    sequence_run(&search->machine, worker->buffers, padded);
    compute_expected(search, worker, x1, x2, length);

    const uint8_t *got = worker->buffers[SLOT_Y];
    count->pairs += length;
    if (memcmp(got, worker->expected, length) == 0) {
        return;
    }
    if (count->wrong_pairs == 0) {
        size_t at = 0;
        while (got[at] == worker->expected[at]) {
            at++;
        }
        count->first_wrong = row * MAX_VALUES + first + at;
    }
    count->wrong_pairs += count_differences(got, worker->expected, length);
}

static void search_row(void *context, unsigned worker_index, size_t row)
{
    const Search *search = context;
    if (time_limit_reached(search->time_limit)) {
        return;
    }
    Worker *worker = &search->workers[worker_index];
    InputClass of_x1 =
        class_of_value(value_load(search->values, row, search->size), search->claim->dtype);
    size_t first = 0;
    for (InputClass of_x2 = 0; of_x2 < CLASS_COUNT; of_x2++) {
        while (first < search->class_ends[of_x2]) {
            size_t length = smaller(STRIP, search->class_ends[of_x2] - first);
            search_strip(search, worker, row, first, length, &worker->counts[larger(of_x1, of_x2)]);
            first += length;
        }
    }
}

static Count merge_counts(const Search *search, unsigned workers, InputClass input_class)
{
    Count total = {.first_wrong = UINT64_MAX};
    for (unsigned i = 0; i < workers; i++) {
        const Count *count = &search->workers[i].counts[input_class];
        total.pairs += count->pairs;
        total.wrong_pairs += count->wrong_pairs;
        total.first_wrong =
            smaller(total.first_wrong, count->wrong_pairs ? count->first_wrong : UINT64_MAX);
    }
    return total;
}

static void decide_class(const Search *search, unsigned workers, InputClass input_class,
                         ClassResult *classes)
{
    Count count = merge_counts(search, workers, input_class);
    if (count.wrong_pairs > 0) {
        claim_try(
            search->claim, value_load(search->values, count.first_wrong / MAX_VALUES, search->size),
            value_load(search->values, count.first_wrong % MAX_VALUES, search->size), classes);
    }
    uint64_t up_to = search->class_ends[input_class];
    uint64_t before = input_class > 0 ? search->class_ends[input_class - 1] : 0;
    ClassResult *result = &classes[input_class];
    result->counted = count.pairs == up_to * up_to - before * before;
    result->pairs = count.pairs;
    result->wrong_pairs = count.wrong_pairs;
    if (result->verdict != VERDICT_UNKNOWN) {
        return;
    }
    if (count.wrong_pairs > 0) {
        message_format(result->reason, sizeof result->reason,
                       "The search found a wrong pair that a replay does not confirm.");
    } else if (!result->counted) {
        message_format(result->reason, sizeof result->reason,
                       "The time limit ended the search before every pair had run.");
    } else {
        result->verdict = VERDICT_EXACT;
    }
}

/* Gives each worker its buffers, and returns the memory to free. */
static uint8_t *allocate_buffers(const Search *search, unsigned workers)
{
    const Program *program = search->claim->program;
    size_t each = (size_t)STRIP * sizeof(Bits) + CACHE_LINE; /* the spare line spreads cache sets */
    uint8_t *memory = aligned_alloc(CACHE_LINE, each * workers * (size_t)program->buffer_count);
    uint8_t *next = memory;
    for (unsigned i = 0; memory && i < workers; i++) {
        memset(search->workers[i].counts, 0, sizeof search->workers[i].counts);
        for (int slot = 0; slot < program->buffer_count; slot++, next += each) {
            search->workers[i].buffers[slot] = next;
        }
    }
    return memory;
}

bool search_all_pairs(const Claim *claim, Pool *pool, const TimeLimit *time_limit,
                      ClassResult classes[CLASS_COUNT], Error *error)
{
    assert(search_is_possible(claim->dtype));
    unsigned workers = pool_threads(pool);
    Search search = {.claim = claim,
                     .time_limit = time_limit,
                     .overwrites_x1 = program_writes(claim->program, SLOT_X1),
                     .overwrites_x2 = program_writes(claim->program, SLOT_X2),
                     .size = dtype_size(claim->dtype),
                     .workers = aligned_alloc(CACHE_LINE, workers * sizeof(Worker))};
    uint8_t *memory = search.workers ? allocate_buffers(&search, workers) : NULL;
    bool allocated = memory != NULL;
    if (allocated) {
        machine_bind_chained(&search.machine, claim->program, claim->rules);
        sort_values(&search);
        pool_run(pool, search.class_ends[CLASS_COUNT - 1], search_row, &search);
        for (InputClass input_class = 0; input_class < claim_class_count(claim); input_class++) {
            decide_class(&search, workers, input_class, classes);
        }
    }
    free(memory);
    free(search.workers);
    return allocated || FAIL_NO_MEMORY(error);
}
