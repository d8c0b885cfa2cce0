#include "planner/evaluate/evaluation.h"

#include <stdlib.h>

#include "core/base/clock.h"
#include "planner/emulate/emulate.h"

enum {
    COUNTED_AT_ONCE = 240, /* a fixed count that fits a byte lets the compiler use vectors */
};

bool evaluation_accepts(Operator op, Error *error)
{
    return operator_compares(op) ||
           FAIL(error, ERROR_INVALID, "op",
                "%s is not a comparison. {POST /runs} checks and times arithmetic operators.",
                operator_name(op));
}

bool evaluation_plan(Evaluation *evaluation, const PlanRequest *request, Error *error)
{
    const Kernel *kernel = &evaluation->kernel;
    return planner_plan(&evaluation->costs, kernel, request, &evaluation->plan, error) &&
           emulate_accepts(kernel, &evaluation->plan, error);
}

uint64_t evaluation_footprint(const Evaluation *evaluation, const Pool *pool)
{
    uint64_t exact_answer = evaluation->page_limit ? evaluation->kernel.broadcast.elements : 0;
    return emulate_footprint(&evaluation->kernel, pool) + exact_answer +
           2 * evaluation->page_limit * sizeof(Mismatch);
}

static bool fill_page(const Evaluation *evaluation, const uint8_t *got, const uint8_t *expected,
                      MismatchPage *page, Error *error)
{
    page->items = malloc(evaluation->page_limit * sizeof *page->items);
    if (!page->items) {
        return FAIL_NO_MEMORY(error);
    }
    for (uint64_t i = evaluation->page_from; i < evaluation->kernel.broadcast.elements; i++) {
        if (got[i] == expected[i]) {
            continue;
        }
        if (page->count == evaluation->page_limit) {
            page->next = i;
            break;
        }
        page->items[page->count++] =
            (Mismatch){i, evaluation_input_at(evaluation, 0, i),
                       evaluation_input_at(evaluation, 1, i), got[i], expected[i]};
    }
    return true;
}

static bool fill_pages(Evaluation *evaluation, const Problem *problem, Pool *pool, Error *error)
{
    evaluation->page.next = evaluation->device_page.next = NOWHERE;
    if (evaluation->mismatches.count + evaluation->device_mismatches.count == 0) {
        return true;
    }
    Tensor exact = {0};
    if (!emulate_create_output(&evaluation->kernel, &exact, error)) {
        return false;
    }
    reference_compute(problem, &exact, pool);
    bool filled =
        fill_page(evaluation, evaluation->output.data, exact.data, &evaluation->page, error) &&
        (!evaluation->device.data || fill_page(evaluation, evaluation->device.data, exact.data,
                                               &evaluation->device_page, error));
    tensor_free(&exact);
    return filled;
}

/* One output tensor holds first the exact answer, and then the recipe's. */
bool evaluation_compute(Evaluation *evaluation, Pool *pool, const atomic_bool *cancel, Error *error)
{
    const Kernel *kernel = &evaluation->kernel;
    Tensor *output = &evaluation->output;
    if (!emulate_create_output(kernel, output, error)) {
        return false;
    }
    const Problem problem = {.op = kernel->op,
                             .saturate = value_rules_saturate(kernel->values, kernel->dtype),
                             .broadcast = &kernel->broadcast,
                             .inputs = evaluation->inputs,
                             .cancel = cancel};
    emulate_poison(output); /* This also keeps its page faults out of the timing. */
    double start = clock_wall_ms();
    reference_compute(&problem, output, pool);
    evaluation->reference_ms = clock_wall_ms() - start;

    if (evaluation->device.data) {
        reference_check(&problem, &evaluation->device, pool, &evaluation->device_mismatches);
        fault_map_make(&evaluation->plan, evaluation->device.data, output->data,
                       kernel->broadcast.elements, &evaluation->device_faults);
    }

    const Emulation emulation = {.kernel = kernel,
                                 .plan = &evaluation->plan,
                                 .inputs = evaluation->inputs,
                                 .output = output,
                                 .pool = pool,
                                 .cancel = cancel};
    emulate_poison(output);
    start = clock_wall_ms();
    if (!emulate(&emulation, error)) {
        return false;
    }
    evaluation->kernel_ms = clock_wall_ms() - start;

    reference_check(&problem, output, pool, &evaluation->mismatches);
    if (evaluation->traced) {
        evaluation->traced_output = tensor_get(output, evaluation->trace_index);
    }
    if (evaluation->page_limit && !fill_pages(evaluation, &problem, pool, error)) {
        return false;
    }
    if (evaluation->golden && evaluation->mismatches.count > 0) {
        reference_compute(&problem, output, pool);
    }
    return !atomic_load(cancel) || FAIL(error, ERROR_BUSY, NULL, "The work was cancelled.");
}

uint64_t evaluation_true_count(const Evaluation *evaluation)
{
    const uint8_t *bytes = evaluation->output.data;
    uint64_t length = evaluation->kernel.broadcast.elements;
    uint64_t count = 0;
    for (; length >= COUNTED_AT_ONCE; length -= COUNTED_AT_ONCE, bytes += COUNTED_AT_ONCE) {
        uint8_t some = 0;
        for (int i = 0; i < COUNTED_AT_ONCE; i++) {
            some += bytes[i] == 1;
        }
        count += some;
    }
    for (uint64_t i = 0; i < length; i++) {
        count += bytes[i] == 1;
    }
    return count;
}

Bits evaluation_input_at(const Evaluation *evaluation, int input, uint64_t index)
{
    return tensor_get(&evaluation->inputs[input],
                      broadcast_source(&evaluation->kernel.broadcast, input, index));
}

void evaluation_free(Evaluation *evaluation)
{
    for (int i = 0; i < INPUT_COUNT; i++) {
        tensor_free(&evaluation->inputs[i]);
    }
    tensor_free(&evaluation->device);
    tensor_free(&evaluation->output);
    free(evaluation->page.items);
    free(evaluation->device_page.items);
}
