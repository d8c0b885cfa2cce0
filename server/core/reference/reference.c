/* Cuts the output into shares for the pool, each share into pieces that fit a small buffer, and
 * hands each piece to a row kernel. Rows that are too short to be worth a call each are first
 * gathered into one. */
#include "core/reference/reference.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

#include "core/base/arithmetic.h"
#include "core/reference/floats.h"
#include "core/reference/vector_rows.h"
#include "core/tensor/gather.h"

enum {
    SHARE_ELEMENTS = 1 << 18,
    PIECE_BYTES = 1 << 14,
    LONG_ROW = 512, /* elements */
    SHORT_STRETCH = 32,
    CACHE_LINE = 64
};

typedef struct {
    _Alignas(CACHE_LINE) uint8_t bytes[PIECE_BYTES];
} Piece;

typedef struct {
    const Problem *problem;
    const Tensor *output;
    RowKernel *kernel;
    size_t input_size, output_size; /* of an element */

    Mismatches *mismatches; /* only when checking */
    pthread_mutex_t *lock;  /* guards them */
} Task;

static Task task_for(const Problem *problem, const Tensor *output)
{
    DType dtype = problem->inputs[0].dtype;
    assert(problem->inputs[1].dtype == dtype);
    assert(dtype_size(output->dtype) == dtype_size(operator_output(problem->op, dtype)));
    assert(shape_elements(&output->shape) == problem->broadcast->elements);
    RowKernel *vector = vector_row_kernel(problem->op, dtype);
    return (Task){.problem = problem,
                  .output = output,
                  .kernel = vector ? vector : row_kernel(problem->op, dtype, problem->saturate),
                  .input_size = dtype_size(dtype),
                  .output_size = dtype_size(output->dtype)};
}

/* Sets `step` for a row over the output's `count` elements from `first` on, and returns where the
 * row starts in an input. That is in `spare` if the input itself has no such row. */
static const void *row_of_input(const Task *task, int index, uint64_t first, size_t count,
                                Piece *spare, size_t *step)
{
    const Broadcast *broadcast = task->problem->broadcast;
    const Tensor *input = &task->problem->inputs[index];
    int last = broadcast->rank - 1;
    bool in_one_row = first % broadcast->axes[last] + count <= broadcast->axes[last];
    *step = in_one_row ? broadcast->strides[index][last] : 1;
    const void *row = gather_in_place(broadcast, index, input, first, *step ? count : 1);
    if (row) {
        return row;
    }
    assert(count * task->input_size <= sizeof *spare);
    gather(broadcast, index, input, first, count, spare);
    return spare;
}

/* Writes the answers for `count` elements from `first` on. */
static void answer(const Task *task, uint64_t first, size_t count, uint8_t *answers)
{
    const Broadcast *broadcast = task->problem->broadcast;
    uint64_t width = broadcast->axes[broadcast->rank - 1];
    Piece spares[INPUT_COUNT];
    Row row = {0};
    for (size_t done = 0; done < count; done += row.length) {
        uint64_t at = first + done;
        uint64_t most = width >= LONG_ROW ? width - at % width : PIECE_BYTES / task->input_size;
        row.length = smaller(most, count - done);
        row.x1 = row_of_input(task, 0, at, row.length, &spares[0], &row.x1_step);
        row.x2 = row_of_input(task, 1, at, row.length, &spares[1], &row.x2_step);
        row.y = answers + done * task->output_size;
        task->kernel(row);
    }
}

static size_t share_count(const Task *task)
{
    return divide_up(task->problem->broadcast->elements, SHARE_ELEMENTS);
}

/* Once the work is cancelled, every share is empty. */
static size_t share_length(const Task *task, uint64_t first)
{
    const Problem *problem = task->problem;
    bool cancelled = problem->cancel && atomic_load(problem->cancel);
    return cancelled ? 0 : smaller(SHARE_ELEMENTS, problem->broadcast->elements - first);
}

static uint8_t *output_at(const Task *task, uint64_t index)
{
    return (uint8_t *)task->output->data + index * task->output_size;
}

static void compute_share(void *context, unsigned worker, size_t share)
{
    (void)worker;
    const Task *task = context;
    uint64_t first = share * SHARE_ELEMENTS;
    answer(task, first, share_length(task, first), output_at(task, first));
}

void reference_compute(const Problem *problem, Tensor *output, Pool *pool)
{
    Task task = task_for(problem, output);
    pool_run(pool, share_count(&task), compute_share, &task);
}

static bool is_nan(Bits bits, DType dtype)
{
    switch (dtype) {
    case DTYPE_FLOAT16:
        return isnan(float16_widen((uint16_t)bits));
    case DTYPE_BFLOAT16:
        return isnan(bfloat16_widen((uint16_t)bits));
    case DTYPE_FLOAT32:
        return isnan(float32_widen((uint32_t)bits));
    default:
        return false;
    }
}

/* Shares can finish in any order. So this keeps the list sorted, and drops the highest index when
 * the list is full. */
static void keep_if_early(Mismatches *all, const Mismatch *mismatch)
{
    size_t place = all->kept;
    while (place > 0 && all->first[place - 1].index > mismatch->index) {
        place--;
    }
    if (place < MISMATCHES_KEPT) {
        all->kept = smaller(all->kept + 1, MISMATCHES_KEPT);
        memmove(all->first + place + 1, all->first + place,
                (all->kept - place - 1) * sizeof *mismatch);
        all->first[place] = *mismatch;
    }
}

static Bits input_at(const Problem *problem, int input, uint64_t index)
{
    return tensor_get(&problem->inputs[input], broadcast_source(problem->broadcast, input, index));
}

static size_t count_unequal_bytes(const uint8_t *a, const uint8_t *b, size_t count)
{
    unsigned unequal = 0;
    for (size_t i = 0; i < count; i++) {
        unequal += a[i] != b[i];
    }
    return unequal;
}

static void find_mismatches(const Task *task, uint64_t first, size_t count, const void *answers,
                            Mismatches *found)
{
    DType dtype = task->output->dtype;
    for (size_t i = 0; i < count; i++) {
        uint64_t index = first + i;
        Bits got = value_load(task->output->data, index, task->output_size);
        Bits expected = value_load(answers, i, task->output_size);
        if (got == expected || (is_nan(got, dtype) && is_nan(expected, dtype))) {
            continue;
        }
        found->count++;
        if (found->kept < MISMATCHES_KEPT) {
            found->first[found->kept++] = (Mismatch){.index = index,
                                                     .x1 = input_at(task->problem, 0, index),
                                                     .x2 = input_at(task->problem, 1, index),
                                                     .got = got,
                                                     .expected = expected};
        }
    }
}

/* A range that differs is halved until it is short, so that a few wrong elements take little time
 * to find. */
static void check_stretch(const Task *task, uint64_t first, size_t count, const uint8_t *answers,
                          Mismatches *found)
{
    size_t half = count / 2;
    if (memcmp(output_at(task, first), answers, count * task->output_size) == 0) {
        return;
    }
    if (found->kept == MISMATCHES_KEPT && task->output_size == 1) {
        found->count += count_unequal_bytes(output_at(task, first), answers, count);
    } else if (count <= SHORT_STRETCH) {
        find_mismatches(task, first, count, answers, found);
    } else {
        check_stretch(task, first, half, answers, found);
        check_stretch(task, first + half, count - half, answers + half * task->output_size, found);
    }
}

static void check_share(void *context, unsigned worker, size_t share)
{
    (void)worker;
    const Task *task = context;
    uint64_t first = share * SHARE_ELEMENTS, end = first + share_length(task, first);
    Mismatches found = {0};
    Piece answers;
    for (size_t count = 0; first < end; first += count) {
        count = smaller(PIECE_BYTES / task->output_size, end - first);
        answer(task, first, count, answers.bytes);
        check_stretch(task, first, count, answers.bytes, &found);
    }

    pthread_mutex_lock(task->lock);
    task->mismatches->count += found.count;
    for (size_t i = 0; i < found.kept; i++) {
        keep_if_early(task->mismatches, &found.first[i]);
    }
    pthread_mutex_unlock(task->lock);
}

void reference_check(const Problem *problem, const Tensor *output, Pool *pool,
                     Mismatches *mismatches)
{
    pthread_mutex_t lock;
    pthread_mutex_init(&lock, NULL);
    *mismatches = (Mismatches){0};
    Task task = task_for(problem, output);
    task.mismatches = mismatches;
    task.lock = &lock;
    pool_run(pool, share_count(&task), check_share, &task);
    pthread_mutex_destroy(&lock);
}
