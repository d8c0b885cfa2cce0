/* Scalar writes from several cores to one cache line of GM.
 *
 * SetValue goes into the core's own data cache, which is written back a whole line at a time. So
 * each core puts back old values over what the others wrote in that line. */
#include "simulator/check/inspection.h"

typedef struct {
    RangeMap lines[MAX_REGIONS]; /* the latest Writer of each whole line */
} State;

/* The older families are given the smallest line that they can have, to avoid false alarms. */
static int64_t line_bytes(const Chip *chip)
{
    return chip->family->generation >= GENERATION_A2 ? 64 : COPY_UNIT;
}

static void report(Inspection *inspection, const Access *access, Writer earlier)
{
    const Region *region = &inspection->regions[access->owner];
    Span span = inspection->existing[DESTINATION];
    Suspicion *suspicion = suspect(inspection, SUSPECT_SHARED_LINE, access->owner,
                                   &inspection->places[earlier.place].site);
    if (suspicion->is_new) {
        int64_t bytes = line_bytes(inspection->chip);
        message_format(suspicion->finding.message, MESSAGE_SIZE,
                       "Block %ju sets element %jd of %s, and block %u sets another in the same "
                       "cache line of %jd B. Each core writes the whole line back, so one of the "
                       "values can be lost.",
                       suspicion->finding.block, element_at(region, span.begin), region->name,
                       (unsigned)earlier.block, bytes);
        message_format(suspicion->finding.fix, MESSAGE_SIZE,
                       "Give each block a multiple of %jd B, or collect the values in UB and copy "
                       "them out.",
                       bytes);
    }
    doubt(inspection, DESTINATION, span, suspicion);
}

static void check_step(Inspection *inspection, void *context, const Step *step)
{
    State *state = context;
    const Event *event = inspection->event;
    Span span = inspection->existing[DESTINATION];
    if (step->to.space != SPACE_GM || event->call->pipe != TS_PIPE_SCALAR ||
        step->flow == FLOW_ACCUMULATE || span_is_empty(span)) {
        return;
    }
    int64_t bits = 8 * line_bytes(inspection->chip), begin = span.begin & -bits;
    Span line = {begin, begin + bits};
    RangeMap *lines = &state->lines[step->to.owner];
    Writer earlier = {.number = range_map_first(lines, line).value};
    if (!earlier.exists || earlier.phase != inspection->phase) {
        set_range(inspection, lines, line, running_writer(inspection).number);
    } else if (is_concurrent(inspection, earlier)) {
        /* Two writes to the same element are an overlap, which has its own checker. */
        Writer same = {.number = range_map_first(&inspection->writers[step->to.owner], span).value};
        if (!is_concurrent(inspection, same)) {
            report(inspection, &step->to, earlier);
        }
    }
}

static void release(void *context)
{
    State *state = context;
    for (size_t i = 0; i < MAX_REGIONS; i++) {
        range_map_free(&state->lines[i]);
    }
}

const Checker cache_line_checker = {sizeof(State), .steps = WRITES_GM, .step = check_step,
                                    .release = release};
