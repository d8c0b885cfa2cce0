/* An instruction that overwrites part of its own source before it has read that part.
 *
 * The vector unit works through its operands one repeat at a time, and reads before it writes. So
 * working in place is safe, and so are a narrowing cast and a move towards lower addresses. What
 * goes wrong is a repeat that reads what an earlier repeat wrote. Strided forms are not checked:
 * they come as many steps, and the reference allows some of them to add up a sum in this way. */
#include "simulator/check/inspection.h"

static void report(Inspection *inspection, int operand, Span overwritten)
{
    Suspicion *suspicion = suspect(inspection, SUSPECT_OPERAND_OVERLAP, 0, NULL);
    if (suspicion->is_new) {
        int64_t element = (overwritten.begin - inspection->spans[operand].begin) /
                          lane_bits(inspection->accesses[operand]);
        message_format(suspicion->finding.message, MESSAGE_SIZE,
                       "The destination of %s overlaps a source. Element %jd of the source is "
                       "overwritten before it is read.",
                       inspection->event->call->name, element);
        message_format(suspicion->finding.fix, MESSAGE_SIZE, "Write the result to another buffer.");
    }
    doubt(inspection, operand, overwritten, suspicion);
}

static void check_source(Inspection *inspection, int operand, int64_t lanes_per_repeat)
{
    Span to = inspection->spans[DESTINATION], from = inspection->spans[operand];
    int64_t to_stride = lanes_per_repeat * lane_bits(inspection->accesses[DESTINATION]);
    int64_t from_stride = lanes_per_repeat * lane_bits(inspection->accesses[operand]);
    if (to.begin <= from.begin && to_stride <= from_stride) {
        return;
    }
    Span written = {to.begin, to.begin};
    for (int64_t bit = from.begin; bit < from.end; bit += from_stride) {
        Span read = span_common(from, (Span){bit, bit + from_stride});
        Span overwritten = span_common(read, span_common(written, to));
        if (!span_is_empty(overwritten)) {
            report(inspection, operand, overwritten);
        }
        written.end += to_stride;
    }
}

static void check_step(Inspection *inspection, void *state, const Step *step)
{
    (void)state;
    bool has_lanes = step->flow == FLOW_COPY || step->flow == FLOW_ELEMENTS ||
                     step->flow == FLOW_BITS || step->flow == FLOW_SELECT;
    if (!has_lanes || step->to.space != SPACE_UB) {
        return;
    }
    for (int i = 0; i < MAX_SOURCES; i++) {
        if (step->from[i].space == SPACE_UB &&
            !span_is_empty(span_common(inspection->spans[i], inspection->spans[DESTINATION]))) {
            uint64_t widest = larger(step->to.element_size, step->from[0].element_size);
            check_source(inspection, i, (int64_t)divide_up(REPEAT_BYTES, larger(widest, 1)));
        }
    }
}

const Checker operand_overlap_checker = {.steps = WRITES_UB, .step = check_step};
