/* Cuts the output into pieces for the pool, and each piece into rows for a kernel of rows.h. */
#include "reference/reference.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

#include "base/arithmetic.h"
#include "reference/floats.h"
#include "reference/rows.h"

enum {
    PIECE_ELEMENTS = 4096
};

typedef struct {
    const Problem *problem;
    const Tensor *output;
    RowKernel *kernel;
    size_t input_size, output_size; /* of an element */

    Mismatches *mismatches; /* only when checking */
    pthread_mutex_t *lock;  /* guards them */
} Task;

/* The start of a row: its place along the outer axes, and the element of each input there. */
typedef struct {
    uint64_t place[MAX_RANK];
    uint64_t sources[INPUT_COUNT];
} Cursor;

static Task task_for(const Problem *problem, const Tensor *output)
{
    DType dtype = problem->inputs[0].dtype;
    assert(problem->inputs[1].dtype == dtype);
    assert(dtype_size(output->dtype) == dtype_size(operator_output(problem->op, dtype)));
    assert(shape_elements(&output->shape) == problem->broadcast->elements);
    return (Task){.problem = problem,
                  .output = output,
                  .kernel = row_kernel(problem->op, dtype, problem->saturate),
                  .input_size = dtype_size(dtype),
                  .output_size = dtype_size(output->dtype)};
}

static Cursor cursor_at_row(const Broadcast *broadcast, uint64_t row)
{
    Cursor cursor = {0};
    for (int axis = broadcast->rank - 2; axis >= 0; axis--) {
        cursor.place[axis] = row % broadcast->axes[axis];
        row /= broadcast->axes[axis];
        for (int input = 0; input < INPUT_COUNT; input++) {
            cursor.sources[input] += cursor.place[axis] * broadcast->strides[input][axis];
        }
    }
    return cursor;
}

static void cursor_next_row(const Broadcast *broadcast, Cursor *cursor)
{
    for (int axis = broadcast->rank - 2; axis >= 0; axis--) {
        uint64_t from = cursor->place[axis];
        uint64_t to = from + 1 < broadcast->axes[axis] ? from + 1 : 0;
        cursor->place[axis] = to;
        for (int input = 0; input < INPUT_COUNT; input++) {
            cursor->sources[input] += (to - from) * broadcast->strides[input][axis]; /* may wrap */
        }
        if (to != 0) {
            return;
        }
    }
}

/* Writes the answers for `count` elements from `first` on. */
static void answer(const Task *task, uint64_t first, size_t count, void *answers)
{
    const Broadcast *broadcast = task->problem->broadcast;
    const char *x1 = task->problem->inputs[0].data, *x2 = task->problem->inputs[1].data;
    int last = broadcast->rank - 1;
    uint64_t width = broadcast->axes[last], column = first % width;
    Cursor cursor = cursor_at_row(broadcast, first / width);
    Row row = {.x1_step = broadcast->strides[0][last], .x2_step = broadcast->strides[1][last]};

    for (size_t done = 0; done < count; done += row.length, column = 0) {
        row.x1 = x1 + (cursor.sources[0] + column * row.x1_step) * task->input_size;
        row.x2 = x2 + (cursor.sources[1] + column * row.x2_step) * task->input_size;
        row.y = (char *)answers + done * task->output_size;
        row.length = smaller(width - column, count - done);
        task->kernel(row);
        cursor_next_row(broadcast, &cursor);
    }
}

static size_t piece_count(const Task *task)
{
    return divide_up(task->problem->broadcast->elements, PIECE_ELEMENTS);
}

static size_t piece_length(const Task *task, uint64_t first)
{
    return smaller(PIECE_ELEMENTS, task->problem->broadcast->elements - first);
}

static void compute_piece(void *context, unsigned worker, size_t piece)
{
    (void)worker;
    const Task *task = context;
    uint64_t first = piece * PIECE_ELEMENTS;
    answer(task, first, piece_length(task, first),
           (char *)task->output->data + first * task->output_size);
}

void reference_compute(const Problem *problem, Tensor *output, Pool *pool)
{
    Task task = task_for(problem, output);
    pool_run(pool, piece_count(&task), compute_piece, &task);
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

/* Pieces end in any order, so this keeps the list sorted and lets the highest index fall off. */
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

static void check_piece(void *context, unsigned worker, size_t piece)
{
    (void)worker;
    const Task *task = context;
    uint64_t first = piece * PIECE_ELEMENTS;
    size_t count = piece_length(task, first);
    uint64_t answers[PIECE_ELEMENTS]; /* room for the widest type */
    answer(task, first, count, answers);
    const char *got = (const char *)task->output->data + first * task->output_size;
    if (memcmp(got, answers, count * task->output_size) == 0) {
        return;
    }
    Mismatches found = {0};
    find_mismatches(task, first, count, answers, &found);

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
    pool_run(pool, piece_count(&task), check_piece, &task);
    pthread_mutex_destroy(&lock);
}
