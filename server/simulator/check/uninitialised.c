/* Values that were never written, and where they go.
 *
 * This checker keeps the marks of UB and GM. It moves them with the data, those of the other
 * checkers too, and confirms each suspicion whose mark reaches an output or an address. */
#include <stdlib.h>

#include "simulator/check/mark_flow.h"

typedef struct {
    Doubts sources, results;
    bool reached_register;
} State;

static Mark suspect_unwritten_ub(Inspection *inspection, const Access *access, Span span)
{
    const Event *event = inspection->event;
    const UbBuffer *buffer =
        access->owner == NO_OWNER ? NULL : &event->core->buffers[access->owner];
    Suspicion *suspicion = suspect(inspection, SUSPECT_UNWRITTEN_UB, buffer ? buffer->site.line : 0,
                                   buffer ? &buffer->site : NULL);
    OperatorFinding *finding = &suspicion->finding;
    if (suspicion->is_new) {
        int64_t start = buffer ? 8 * buffer->offset : 0, bits = lane_bits(access);
        int64_t from = (span.begin - start) / bits, to = (span.end - 1 - start) / bits;
        if (from == to) {
            message_format(finding->message, MESSAGE_SIZE,
                           "%s reads element %jd of a buffer, but nothing has written it.",
                           event->call->name, from);
        } else {
            message_format(
                finding->message, MESSAGE_SIZE,
                "%s reads elements %jd to %jd of a buffer, but nothing has written them.",
                event->call->name, from, to);
        }
        if (buffer) {
            message_add(finding->message, MESSAGE_SIZE,
                        "The buffer comes from the InitBuffer at %s:%d.", finding->other.file,
                        finding->other.line);
        }
        message_format(finding->fix, MESSAGE_SIZE,
                       "Fill the buffer as far as it is used. Check the count of the call that "
                       "writes it. UB is not cleared before a launch.");
    }
    return suspicion->mark;
}

/* Fresh device memory often holds zeros, so kernels that add to an output without clearing it do
 * pass their tests. That is a warning. */
static Mark suspect_unwritten_gm(Inspection *inspection, int operand, Span span)
{
    int index = inspection->accesses[operand]->owner;
    const Region *region = &inspection->regions[index];
    bool assumes_zero = operand == DESTINATION || region_is_output(region);
    Suspicion *suspicion = suspect(
        inspection, assumes_zero ? SUSPECT_ASSUMED_ZERO : SUSPECT_UNWRITTEN_GM, index, NULL);
    if (suspicion->is_new) {
        message_format(suspicion->finding.message, MESSAGE_SIZE,
                       "%s uses the old values of bytes %jd to %jd of %s, but nothing has written "
                       "them. That memory is not cleared before a launch.",
                       inspection->event->call->name, span.begin / 8, span.end / 8 - 1,
                       region->name);
        message_format(suspicion->finding.fix, MESSAGE_SIZE,
                       "Write those bytes first, and call SyncAll if another block uses them. An "
                       "output can also be given an InitValue.");
    }
    return suspicion->mark;
}

static Mark suspect_undefined(Inspection *inspection)
{
    Suspicion *suspicion = suspect(inspection, SUSPECT_UNDEFINED, 0, NULL);
    if (suspicion->is_new) {
        message_format(suspicion->finding.message, MESSAGE_SIZE,
                       "%s leaves unknown values in its padding, its scratch buffer or the part "
                       "that it does not compute.",
                       inspection->event->call->name);
        message_format(suspicion->finding.fix, MESSAGE_SIZE,
                       "Use only the elements that the call defines, or set the others before "
                       "you use them.");
    }
    return suspicion->mark;
}

/* Lists the bits of an operand that are not sound. */
static void gather(Inspection *inspection, int operand, Doubts *doubts)
{
    const Access *access = inspection->accesses[operand];
    Span span = inspection->existing[operand];
    if (span_is_empty(span) || is_raw(inspection, access)) {
        return;
    }
    FOR_EACH_RANGE (range, marks_of(inspection, access), span) {
        Mark mark = range.value;
        if (mark == MARK_UNWRITTEN) {
            mark = access->space == SPACE_UB
                       ? suspect_unwritten_ub(inspection, access, range.span)
                       : suspect_unwritten_gm(inspection, operand, range.span);
        }
        if (mark != MARK_SOUND) {
            add_doubt(inspection, doubts, (Doubt){operand, range.span, mark});
        }
    }
}

static void reach_address(Inspection *inspection, Suspicion *suspicion)
{
    const Event *event = inspection->event;
    if (!suspicion->confirmed) {
        suspicion->confirmed = true;
        message_add(suspicion->finding.message, MESSAGE_SIZE,
                    "%s at %s:%d uses these values to choose elements.", event->call->name,
                    event->site->file, event->site->line);
    }
}

static void reach_scalar(Inspection *inspection, Suspicion *suspicion)
{
    const TsSite *site = inspection->event->site;
    if (!suspicion_is_garbage(suspicion)) {
        suspicion->confirmed = true;
        return;
    }
    if (inspection->garbage_read.at.line == 0) {
        inspection->garbage_read =
            (GarbageRead){source_line(site->file, site->line), suspicion_code(suspicion),
                          source_line(suspicion->file, suspicion->line)};
    }
    /* A neighbouring buffer holds the same values in every launch, whatever the garbage is. */
    if (suspicion->kind == SUSPECT_UB_READ_OUTSIDE && suspicion->is_new) {
        report_unchecked(inspection->options.findings,
                         "GetValue gives the kernel a value from outside a buffer. What the "
                         "kernel does with that value was not followed.");
    }
}

static void reach_register(Inspection *inspection, State *state)
{
    if (!state->reached_register) {
        state->reached_register = true;
        report_unchecked(inspection->options.findings,
                         "Values that may be garbage go into a register, such as the compare mask. "
                         "They were not followed from there.");
    }
}

static void mark_destination(Inspection *inspection, State *state, const Step *step)
{
    Span span = inspection->existing[DESTINATION];
    RangeMap *marks = marks_of(inspection, &step->to);
    set_range(inspection, marks, span,
              step->flow == FLOW_UNDEFINED ? suspect_undefined(inspection) : MARK_SOUND);
    for (size_t i = 0; i < state->results.count; i++) {
        const Doubt *result = &state->results.items[i];
        set_range(inspection, marks, span_common(result->span, span), result->mark);
    }
}

/* Where two doubts fall on one bit, the later one is kept. So what the other checkers saw in this
 * step comes last: it is the nearer cause. */
static void check_step(Inspection *inspection, void *context, const Step *step)
{
    State *state = context;
    state->sources.count = state->results.count = 0;
    for (int i = 0; i < MAX_SOURCES; i++) {
        if (step->from[i].space != SPACE_NONE) {
            gather(inspection, i, &state->sources);
        }
    }
    if (step->flow == FLOW_ACCUMULATE) {
        gather(inspection, DESTINATION, &state->results);
    }
    for (size_t i = 0; i < inspection->doubts.count; i++) {
        add_doubt(inspection, &state->sources, inspection->doubts.items[i]);
    }
    for (size_t i = 0; i < state->sources.count; i++) {
        Doubt source = state->sources.items[i];
        if (source.operand == DESTINATION) {
            add_doubt(inspection, &state->results, source);
        } else if (step->flow == FLOW_TO_SCALAR) {
            reach_scalar(inspection, suspicions_find(&inspection->suspicions, source.mark));
        } else if (step->flow == FLOW_STEER) {
            reach_address(inspection, suspicions_find(&inspection->suspicions, source.mark));
        } else if (step->to.space == SPACE_NONE) {
            reach_register(inspection, state);
        } else {
            mark_flow_follow(inspection, source, &state->results);
        }
    }
    if (!span_is_empty(inspection->existing[DESTINATION])) {
        mark_destination(inspection, state, step);
    }
}

static void hear_raw_pointer(Inspection *inspection, void *state, const Event *event)
{
    (void)state;
    UbShadow *shadow = inspection->ub;
    if (!shadow->has_raw) {
        report_unchecked(inspection->options.findings,
                         "The kernel takes a raw pointer into UB. What it does through that "
                         "pointer was not checked, and the buffer counts as written.");
    }
    shadow->has_raw = true;
    *(event->buffer == TS_NO_BUFFER ? &shadow->all_raw : &shadow->raw[event->buffer]) = true;
}

static void word_reach(OperatorFinding *finding, const Region *region, Span span, Writer writer,
                       const TsSite *site)
{
    int64_t from = element_at(region, span.begin), to = element_at(region, span.end - 1);
    if (from == to) {
        message_add(finding->message, MESSAGE_SIZE,
                    "This reaches the output %s, first in element %jd, which block %u writes at "
                    "%s:%d.",
                    region->name, from, (unsigned)writer.block, site->file, site->line);
    } else {
        message_add(finding->message, MESSAGE_SIZE,
                    "This reaches the output %s, first in elements %jd to %jd, which block %u "
                    "writes at %s:%d.",
                    region->name, from, to, (unsigned)writer.block, site->file, site->line);
    }
}

static void check_output(Inspection *inspection, size_t index)
{
    const Region *region = &inspection->regions[index];
    Span whole = region_span(region);
    FOR_EACH_RANGE (range, &inspection->gm_marks[index], whole) {
        Suspicion *suspicion = suspicions_find(&inspection->suspicions, range.value);
        if (range.value < FIRST_SUSPICION_MARK || suspicion->confirmed) {
            continue;
        }
        Span byte = span_of_bytes(range.span.begin / 8, 1);
        Writer writer = {.number = range_map_first(&inspection->writers[index], byte).value};
        const TsSite *site = &inspection->places[writer.place].site;
        suspicion->confirmed = true;
        if (suspicion_code(suspicion) == FAULT_UNINITIALISED &&
            element_at(region, range.span.begin) > 0) {
            suspicion->finding.kind = KIND_FIRST_IS_SOUND;
        }
        word_reach(&suspicion->finding, region, range.span, writer, site);
    }
}

static void finish(Inspection *inspection, void *state)
{
    (void)state;
    for (size_t i = 0; i < inspection->region_count; i++) {
        if (region_is_output(&inspection->regions[i]) && !inspection->regions[i].written_raw) {
            check_output(inspection, i);
        }
    }
}

static void release(void *context)
{
    State *state = context;
    free(state->sources.items);
    free(state->results.items);
}

const Checker uninitialised_checker = {sizeof(State),
                                       .steps = ANY_STEP,
                                       .step = check_step,
                                       .events = EVENT_BIT(RAW_POINTER),
                                       .other_event = hear_raw_pointer,
                                       .finish = finish,
                                       .release = release};
