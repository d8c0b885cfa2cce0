#include "core/simd/step_list.h"

unsigned view_bits(View view)
{
    return view == VIEW_MASK ? 1 : 8 * dtype_size((DType)view);
}

static View result_view(const BoundStep *step)
{
    const VectorSpec *spec = &step->spec;
    if (step->foreign || spec->operation == VECTOR_CAST) {
        return (View)spec->to;
    }
    return spec->operation == VECTOR_COMPARE ? VIEW_MASK
           : spec->operation == VECTOR_TEST  ? DTYPE_UINT8
                                             : (View)spec->dtype;
}

StepAccesses step_accesses(const BoundStep *step)
{
    View source = (View)step->spec.dtype;
    return (StepAccesses){{step->dst, result_view(step)},
                          {{step->a, source}, {step->b, source}, {step->mask, VIEW_MASK}}};
}

static void note_view(StepList *list, Access access)
{
    if (access.buffer != NO_BUFFER) {
        View *view = &list->views[access.buffer];
        *view = *view == VIEW_UNUSED || *view == access.view ? access.view : VIEW_MIXED;
    }
}

void step_list_start(StepList *list, const BoundStep *steps, int count, int output)
{
    *list = (StepList){.steps = steps, .count = count, .output = output};
    for (int buffer = 0; buffer < STEP_BUFFERS; buffer++) {
        list->views[buffer] = VIEW_UNUSED;
    }
    for (int i = 0; i < count; i++) {
        StepAccesses accesses = step_accesses(&steps[i]);
        note_view(list, accesses.write);
        for (int read = 0; read < STEP_READS; read++) {
            note_view(list, accesses.reads[read]);
        }
    }
}

static bool reads(const BoundStep *step, int buffer)
{
    return step->a == buffer || step->b == buffer || step->mask == buffer;
}

static int next_use(const StepList *list, int buffer, int from)
{
    while (from < list->count && list->steps[from].dst != buffer &&
           !reads(&list->steps[from], buffer)) {
        from++;
    }
    return from;
}

bool step_list_reads(const StepList *list, int buffer, int from, int end)
{
    int use = next_use(list, buffer, from);
    return use < end && reads(&list->steps[use], buffer);
}

bool step_list_writes(const StepList *list, int buffer, int from, int end)
{
    while (from < end && list->steps[from].dst != buffer) {
        from++;
    }
    return from < end;
}

bool step_list_needs(const StepList *list, int buffer, int from)
{
    if (next_use(list, buffer, from) < list->count) {
        return step_list_reads(list, buffer, from, list->count);
    }
    return buffer == list->output || step_list_reads(list, buffer, 0, list->count);
}
