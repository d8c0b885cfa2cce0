/* Reads and writes outside a tensor, the workspace or the tiling data, and writes to inputs. */
#include "simulator/check/inspection.h"

/* aclrtMalloc rounds a size up to 32 B, and adds 32 B on every family but the 950. The source is
 * its reference in hicann/runtime at 681ef761. An empty tensor has no allocation. */
static uint64_t allocated_size(const Chip *chip, const Region *region)
{
    bool is_allocated = region->size > 0 || region->follows_system_part;
    bool adds = chip->family->generation != GENERATION_950 && is_allocated;
    return round_up(region->size, COPY_UNIT) + (adds ? COPY_UNIT : 0);
}

static void word_fix(OperatorFinding *finding, const Chip *chip, const Region *region)
{
    if (region->role == REGION_WORKSPACE) {
        message_format(finding->fix, MESSAGE_SIZE,
                       "Ask for a larger workspace in the tiling function: the system's part and "
                       "your own together.");
    } else if (chip->family->has_copy_pad) {
        message_format(finding->fix, MESSAGE_SIZE,
                       "Check the offset and the length of the last block and the last tile. "
                       "DataCopyPad copies an exact number of bytes.");
    } else {
        message_format(finding->fix, MESSAGE_SIZE,
                       "Check the offset and the length of the last block and the last tile.");
    }
}

static void word(Inspection *inspection, Suspicion *suspicion, const Access *access)
{
    char *message = suspicion->finding.message;
    const char *call = inspection->event->call->name;
    if (access->owner == NO_OWNER) {
        message_format(message, MESSAGE_SIZE,
                       "%s uses an address in GM that belongs to no argument of the kernel.", call);
        message_format(suspicion->finding.fix, MESSAGE_SIZE,
                       "Call SetGlobalBuffer first, and check the offset.");
        return;
    }
    const Region *region = &inspection->regions[access->owner];
    Span span = span_of_bytes(access->offset, access->size);
    int64_t last = access->offset + (int64_t)access->size - 1;
    if (suspicion->kind == SUSPECT_GM_READ_OUTSIDE) {
        message_format(message, MESSAGE_SIZE, "%s reads bytes %jd to %jd of %s, which has %ju B.",
                       call, access->offset, last, region->name, region->size);
    } else {
        message_format(message, MESSAGE_SIZE, "%s writes bytes %jd to %jd of %s, which has %ju B.",
                       call, access->offset, last, region->name, region->size);
    }
    int64_t from = element_at(region, span.begin), to = element_at(region, span.end - 1);
    int64_t count = element_at(region, region_span(region).end);
    bool holds_bytes = element_at(region, span.end) == span.end / 8;
    if (!holds_bytes && from == to) {
        message_add(message, MESSAGE_SIZE, "That is element %jd, and it has %jd.", from, count);
    } else if (!holds_bytes) {
        message_add(message, MESSAGE_SIZE, "Those are elements %jd to %jd, and it has %jd.", from,
                    to, count);
    }
    if (suspicion->kind == SUSPECT_GM_WRITE_SLACK) {
        message_add(message, MESSAGE_SIZE,
                    "That is within the padding that aclrtMalloc adds, but it is not safe if the "
                    "tensor is part of a larger one.");
    }
    word_fix(&suspicion->finding, inspection->chip, region);
}

static void report_outside(Inspection *inspection, int operand)
{
    const Access *access = inspection->accesses[operand];
    const Region *region = access->owner == NO_OWNER ? NULL : &inspection->regions[access->owner];
    Span span = inspection->spans[operand];
    bool in_slack = region && span.begin >= 0 &&
                    (uint64_t)span.end / 8 <= allocated_size(inspection->chip, region);
    SuspicionKind kind = operand != DESTINATION ? SUSPECT_GM_READ_OUTSIDE
                         : in_slack             ? SUSPECT_GM_WRITE_SLACK
                                                : SUSPECT_GM_WRITE_OUTSIDE;
    Suspicion *suspicion = suspect(inspection, kind, access->owner, NULL);
    if (suspicion->is_new) {
        word(inspection, suspicion, access);
    }
    if (operand != DESTINATION) {
        Span own = region ? region_span(region) : (Span){0};
        doubt(inspection, operand, span_common(span, (Span){INT64_MIN, 0}), suspicion);
        doubt(inspection, operand, span_common(span, (Span){own.end, INT64_MAX}), suspicion);
        /* No memory is mapped at an address that is far from every allocation. */
        suspicion->confirmed |= !region;
    }
}

static void check_written_region(Inspection *inspection, int index)
{
    const Region *region = &inspection->regions[index];
    if (region->role != REGION_INPUT && region->role != REGION_TILING) {
        return;
    }
    Suspicion *suspicion = suspect(inspection, SUSPECT_INPUT_WRITTEN, index, NULL);
    if (suspicion->is_new) {
        message_format(suspicion->finding.message, MESSAGE_SIZE,
                       "%s writes to %s, which is an input. The caller may still need its values.",
                       inspection->event->call->name, region->name);
        message_format(suspicion->finding.fix, MESSAGE_SIZE,
                       "Write to an output or to the workspace. To work in place, declare an "
                       "output with the same name as the input.");
    }
}

static void check_step(Inspection *inspection, void *state, const Step *step)
{
    (void)state;
    for (int i = 0; i < OPERAND_COUNT; i++) {
        Span span = inspection->spans[i], existing = inspection->existing[i];
        if (!span_is_empty(span) && (span.begin != existing.begin || span.end != existing.end)) {
            report_outside(inspection, i);
        }
    }
    if (step->to.space == SPACE_GM && !span_is_empty(inspection->existing[DESTINATION])) {
        check_written_region(inspection, step->to.owner);
    }
}

const Checker gm_bounds_checker = {.steps = WRITES_GM | LEAVES_REGION, .step = check_step};
