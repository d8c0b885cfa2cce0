/* The functions of the high-level API that work on the rows of a matrix. */
#include <math.h>

#include "core/base/arithmetic.h"
#include "core/tensor/gather.h"
#include "simulator/device/library.h"

static Access elements_at(const TsLocal *tensor, uint64_t first, uint64_t count)
{
    return ub_access(tensor, (int64_t)(first * tensor->element_size), count);
}

static Access row_at(const TsRows *matrix, uint64_t row)
{
    return elements_at(matrix->tensor, row * matrix->pitch, matrix->length);
}

static double join(TsFold fold, double so_far, double next)
{
    switch (fold) {
    case TS_FOLD_SUM:
    case TS_FOLD_MEAN:
        return so_far + next;
    case TS_FOLD_MAX:
        return next > so_far || isnan(next) ? next : so_far;
    case TS_FOLD_MIN:
        return next < so_far || isnan(next) ? next : so_far;
    case TS_FOLD_PRODUCT:
        return so_far * next;
    }
    return NAN;
}

/* Folds `count` elements that are `stride` apart, from the start of an access. */
static double fold_line(const Core *core, TsFold fold, const Access *start, TsType type,
                        uint64_t count, uint64_t stride)
{
    double result = count > 0 ? library_load(core, start, type, 0) : 0;
    for (uint64_t i = 1; i < count; i++) {
        result = join(fold, result, library_load(core, start, type, i * stride));
    }
    return fold == TS_FOLD_MEAN ? result / (double)count : result;
}

static void fold_columns(Core *core, TsFold fold, const TsLocal *to, const TsRows *from)
{
    const Access results = elements_at(to, 0, from->length);
    for (uint32_t row = 0; row < from->rows; row++) {
        core_step(core, &(Step){FLOW_ELEMENTS, from->length, results,
                                .from = {row_at(from, row), row > 0 ? results : (Access){0}}});
    }
    if (!core->has_values || from->rows == 0) {
        return;
    }
    for (uint32_t column = 0; column < from->length; column++) {
        const Access top = elements_at(from->tensor, column, 1);
        library_store(core, &results, to->type, column,
                      fold_line(core, fold, &top, to->type, from->rows, from->pitch));
    }
}

void ts_fold(const TsSite *site, const char *name, TsFold fold, const TsLocal *to,
             const TsRows *from, bool by_column)
{
    LibraryWork work = fold == TS_FOLD_SUM && !by_column ? LIBRARY_SUMS_ROWS : LIBRARY_COMPUTES;
    Core *core = library_enter(site, name, to, from->tensor, NULL, work);
    if (by_column) {
        fold_columns(core, fold, to, from);
        return;
    }
    for (uint32_t row = 0; row < from->rows; row++) {
        const Step step = {FLOW_REDUCE, from->length, elements_at(to, row, 1),
                           .from = {row_at(from, row)}};
        if (core_step(core, &step)) {
            library_store(core, &step.to, to->type, 0,
                          fold_line(core, fold, step.from, to->type, from->length, 1));
        }
    }
}

/* The statistic comes from the row's results, which have just been announced. */
static void store_statistic(Core *core, const TsLocal *to, uint32_t row, const Access *results,
                            double value)
{
    if (to) {
        uint32_t copies = COPY_UNIT / to->element_size;
        const Step step = {FLOW_REDUCE, results->size / results->element_size,
                           elements_at(to, (uint64_t)row * copies, copies), .from = {*results}};
        if (!core_step(core, &step)) {
            return;
        }
        for (uint32_t i = 0; i < copies; i++) {
            library_store(core, &step.to, to->type, i, value);
        }
    }
}

/* Gives the sum that the row was divided by. */
static double store_shares(Core *core, const Step *row, TsType type, double maximum)
{
    double sum = 0;
    for (uint64_t i = 0; i < row->count; i++) {
        sum += exp(library_load(core, row->from, type, i) - maximum);
    }
    for (uint64_t i = 0; i < row->count; i++) {
        double share = exp(library_load(core, row->from, type, i) - maximum) / sum;
        library_store(core, &row->to, type, i, share);
    }
    return sum;
}

void ts_softmax(const TsSite *site, const TsLocal *to, const TsLocal *sums, const TsLocal *maxima,
                const TsRows *from)
{
    Core *core = library_enter(site, "SoftMax", to, from->tensor, NULL, LIBRARY_COMPUTES);
    library_require_type(core, "SoftMax", sums);
    library_require_type(core, "SoftMax", maxima);
    for (uint32_t row = 0; row < from->rows; row++) {
        const Step step = {FLOW_REDUCE, from->length,
                           elements_at(to, (uint64_t)row * from->pitch, from->length),
                           .from = {row_at(from, row)}};
        double maximum = 0, sum = 0;
        if (core_step(core, &step)) {
            maximum = fold_line(core, TS_FOLD_MAX, step.from, to->type, from->length, 1);
            sum = store_shares(core, &step, to->type, maximum);
        }
        store_statistic(core, sums, row, &step.to, sum);
        store_statistic(core, maxima, row, &step.to, maximum);
    }
}

static void copy_elements(Core *core, Access to, Access from)
{
    if (core_step(core, &(Step){FLOW_COPY, to.size / to.element_size, to, .from = {from}})) {
        memmove(ub_bytes(core, &to), ub_bytes(core, &from), to.size);
    }
}

void ts_broadcast(const TsSite *site, const TsRows *to, const TsRows *from)
{
    Core *core = library_enter(site, "Broadcast", to->tensor, from->tensor, NULL, LIBRARY_MOVES);
    if ((from->rows != 1 && from->rows != to->rows) ||
        (from->length != 1 && from->length != to->length)) {
        core_refuse(core, FAULT_ILLEGAL_ON_CHIP,
                    "Broadcast cannot make the shape [%u, %u] from [%u, %u]. An axis that changes "
                    "must have the length 1 in the source.",
                    to->rows, to->length, from->rows, from->length);
    }
    for (uint32_t row = 0; row < to->rows; row++) {
        const Access results = row_at(to, row), source = row_at(from, from->rows == 1 ? 0 : row);
        if (from->length == to->length) {
            copy_elements(core, results, source);
        } else if (core_step(core, &(Step){FLOW_REDUCE, 1, results, .from = {source}})) {
            Bits value = value_load(ub_bytes(core, &source), 0, source.element_size);
            gather_copies(&value, source.element_size, results.size, ub_bytes(core, &results));
        }
    }
}

static void fill(Core *core, const TsLocal *to, uint64_t first, uint32_t count, int32_t value)
{
    const Access padding = elements_at(to, first, count);
    if (!core_step(core, &(Step){FLOW_ELEMENTS, count, .to = padding})) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        library_store(core, &padding, to->type, i, value);
    }
}

void ts_pad_rows(const TsSite *site, const TsLocal *to, const TsRows *from, uint32_t left,
                 uint32_t right, int32_t value)
{
    Core *core = library_enter(site, "Pad", to, from->tensor, NULL, LIBRARY_COMPUTES);
    uint64_t pitch = round_up(from->pitch, COPY_UNIT / to->element_size);
    if ((uint64_t)left + from->length + right > pitch) {
        core_refuse(
            core, FAULT_ILLEGAL_ON_CHIP,
            "Pad can only fill a row up to the next 32 B. Rows of %u elements cannot get %u "
            "more on the left and %u on the right.",
            from->length, left, right);
    }
    for (uint32_t row = 0; row < from->rows; row++) {
        uint64_t start = row * pitch;
        copy_elements(core, elements_at(to, start + left, from->length), row_at(from, row));
        fill(core, to, start, left, value);
        fill(core, to, start + left + from->length, right, value);
    }
}
