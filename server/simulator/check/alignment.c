/* Operands in UB that do not start where their instruction needs them to. */
#include "simulator/check/inspection.h"

static void check_operand(Inspection *inspection, const Access *access, uint32_t alignment)
{
    if (access->space != SPACE_UB || alignment == 0 || access->offset % alignment == 0) {
        return;
    }
    const Event *event = inspection->event;
    const UbBuffer *buffer =
        access->owner == NO_OWNER ? NULL : &event->core->buffers[access->owner];
    Suspicion *suspicion =
        suspect(inspection, SUSPECT_MISALIGNED, 0, buffer ? &buffer->site : NULL);
    if (suspicion->is_new) {
        int64_t offset = access->offset - (buffer ? buffer->offset : 0);
        uint32_t size = access->element_size ? access->element_size : 1;
        message_format(suspicion->finding.message, MESSAGE_SIZE,
                       "An operand of %s starts at element %jd, which is %jd B into its buffer. It "
                       "must start at a multiple of %u B, or the chip stops with an error.",
                       event->call->name, offset / size, offset, alignment);
        message_format(suspicion->finding.fix, MESSAGE_SIZE,
                       "Start at a multiple of %ju elements. Pad each row to that length in UB.",
                       divide_up(alignment, size));
    }
}

static void check_call(Inspection *inspection, void *state, const Call *call)
{
    (void)state;
    check_operand(inspection, &call->to, call->to_alignment);
    for (int i = 0; call->from_alignment > 0 && i < MAX_SOURCES; i++) {
        check_operand(inspection, &call->from[i], call->from_alignment);
    }
}

const Checker alignment_checker = {.call = check_call};
