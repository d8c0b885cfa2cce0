/* Reads and writes outside a UB buffer. Either is an error only if the values there are used. */
#include "simulator/check/inspection.h"

static void word(OperatorFinding *finding, const Event *event, bool writes, const UbBuffer *buffer,
                 const Access *access)
{
    int64_t first = access->offset - buffer->offset, end = first + (int64_t)access->size;
    if (writes) {
        message_format(finding->message, MESSAGE_SIZE,
                       "%s writes bytes %jd to %jd of a buffer that has only %ju B.",
                       event->call->name, first, end - 1, buffer->size);
    } else {
        message_format(finding->message, MESSAGE_SIZE,
                       "%s reads bytes %jd to %jd of a buffer that has only %ju B.",
                       event->call->name, first, end - 1, buffer->size);
    }
    message_add(finding->message, MESSAGE_SIZE, "The buffer comes from the InitBuffer at %s:%d.",
                finding->other.file, finding->other.line);
    if (first < 0) {
        message_format(finding->fix, MESSAGE_SIZE, "Check the offset, which is negative.");
    } else {
        message_format(finding->fix, MESSAGE_SIZE,
                       "Give that InitBuffer at least %jd B, or handle fewer elements at a time. "
                       "InitBuffer counts bytes, not elements.",
                       end);
    }
}

static void check_step(Inspection *inspection, void *state, const Step *step)
{
    (void)state, (void)step;
    for (int i = 0; i < OPERAND_COUNT; i++) {
        const Access *access = inspection->accesses[i];
        if (access->space != SPACE_UB || access->owner == NO_OWNER) {
            continue;
        }
        const UbBuffer *buffer = &inspection->event->core->buffers[access->owner];
        Span span = inspection->spans[i], own = span_of_bytes(buffer->offset, buffer->size);
        if (span_is_empty(span) || (span.begin >= own.begin && span.end <= own.end)) {
            continue;
        }
        bool writes = i == DESTINATION;
        Suspicion *suspicion =
            suspect(inspection, writes ? SUSPECT_UB_WRITE_OUTSIDE : SUSPECT_UB_READ_OUTSIDE,
                    buffer->site.line, &buffer->site);
        if (suspicion->is_new) {
            word(&suspicion->finding, inspection->event, writes, buffer, access);
        }
        doubt(inspection, i, span_common(span, (Span){INT64_MIN, own.begin}), suspicion);
        doubt(inspection, i, span_common(span, (Span){own.end, INT64_MAX}), suspicion);
    }
}

const Checker ub_bounds_checker = {.steps = READS_UB | WRITES_UB, .step = check_step};
