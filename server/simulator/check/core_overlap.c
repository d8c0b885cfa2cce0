/* Bytes of GM that one core writes, and another writes or reads, with no SyncAll between them.
 * This checker keeps the inspection's `writers` and `phase`. */
#include <stdlib.h>
#include <string.h>

#include "core/base/text.h"
#include "simulator/check/inspection.h"

/* Bytes of an output that the running block has changed after another block wrote them. Only each
 * block's last write can stay, so this does no harm if the block goes on to write the same values.
 */
typedef struct {
    const uint8_t *bytes;
    size_t size;
    Suspicion *suspicion;
} Change;

typedef struct {
    Change *items;
    size_t count, capacity;
    Text earlier_values; /* of each change in turn */
} Changes;

typedef struct {
    Changes changes;
    uint64_t leaves; /* how often a block has left a SyncAll */

    /* Reads of the workspace that came before any write, as Writers. */
    RangeMap early_readers[MAX_REGIONS];
} State;

static const uint8_t *written_at(const Step *step, int64_t bit)
{
    return (const uint8_t *)step->written + (bit / 8 - step->to.offset);
}

/* Kernels pad an atomic copy with zeros, which change nothing in any order. Without values, any
 * part may be such padding. */
static Span changed_part(const Inspection *inspection, const Step *step, Span span)
{
    if (!inspection->has_values) {
        return (Span){0};
    }
    const uint8_t *old = memory_of(inspection, &step->to);
    while (!span_is_empty(span) && *written_at(step, span.begin) == old[span.begin / 8]) {
        span.begin += 8;
    }
    while (!span_is_empty(span) && *written_at(step, span.end - 8) == old[span.end / 8 - 1]) {
        span.end -= 8;
    }
    return span;
}

static void word_overlap(OperatorFinding *finding, SuspicionKind kind, bool atomic)
{
    if (kind == SUSPECT_BLIND_OVERLAP) {
        message_add(finding->message, MESSAGE_SIZE,
                    "The values were not computed at this size. If they differ, the result depends "
                    "on which core comes last.");
    } else if (kind == SUSPECT_EQUAL_OVERLAP) {
        message_add(finding->message, MESSAGE_SIZE,
                    "The values are equal here, so the result is not affected.");
    } else {
        message_add(finding->message, MESSAGE_SIZE, "The result depends on which core comes last.");
    }
    if (atomic) {
        message_format(finding->fix, MESSAGE_SIZE,
                       "Call SyncAll between the plain copy and the atomic one.");
    } else {
        message_format(
            finding->fix, MESSAGE_SIZE,
            "Give each block its own elements. Make each block's length a multiple of 32 B, "
            "or copy its last piece at the exact length.");
    }
}

static Suspicion *suspect_overlap(Inspection *inspection, SuspicionKind kind, Span span,
                                  Writer earlier)
{
    const Step *step = inspection->event->step;
    const Region *region = &inspection->regions[step->to.owner];
    Suspicion *suspicion =
        suspect(inspection, kind, step->to.owner, &inspection->places[earlier.place].site);
    OperatorFinding *finding = &suspicion->finding;
    if (suspicion->is_new) {
        message_format(finding->message, MESSAGE_SIZE,
                       "Blocks %u and %ju both write elements %jd to %jd of %s.",
                       (unsigned)earlier.block, finding->block, element_at(region, span.begin),
                       element_at(region, span.end - 1), region->name);
        word_overlap(finding, kind, earlier.atomic || step->flow == FLOW_ACCUMULATE);
    }
    if (suspicion->is_new || span.begin < suspicion->lowest_bit) {
        suspicion->lowest_bit = span.begin;
    }
    return suspicion;
}

static void keep_change(Inspection *inspection, Changes *changes, Change change)
{
    Change *items = reserve_items(inspection, changes->items, &changes->capacity,
                                  changes->count + 1, sizeof change);
    if (items) {
        changes->items = items;
        text_append(&changes->earlier_values, change.bytes, change.size);
        inspection->out_of_memory |= changes->earlier_values.failed;
        items[changes->count] = change;
        changes->count += !changes->earlier_values.failed;
    }
}

static void judge_changes(Changes *changes)
{
    const char *earlier = changes->earlier_values.data;
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        change->suspicion->confirmed |= memcmp(change->bytes, earlier, change->size) != 0;
        earlier += change->size;
    }
    changes->count = changes->earlier_values.length = 0;
}

static void report_overlap(Inspection *inspection, State *state, Span span, Writer earlier)
{
    if (!inspection->has_values) {
        suspect_overlap(inspection, SUSPECT_BLIND_OVERLAP, span, earlier);
        return;
    }
    const Step *step = inspection->event->step;
    const Region *region = &inspection->regions[step->to.owner];
    Change change = {region->bytes + span.begin / 8, (size_t)(span.end - span.begin) / 8, NULL};
    bool comparable = !earlier.atomic && step->flow != FLOW_ACCUMULATE;
    bool equal = comparable && memcmp(written_at(step, span.begin), change.bytes, change.size) == 0;
    if (!equal && !(comparable && region_is_output(region))) {
        Suspicion *suspicion = suspect_overlap(inspection, SUSPECT_OVERLAP, span, earlier);
        suspicion->confirmed |= region_is_output(region);
        doubt(inspection, DESTINATION, span, suspicion);
        return;
    }
    /* This warning is left out if the error below is confirmed. */
    suspect_overlap(inspection, SUSPECT_EQUAL_OVERLAP, span, earlier);
    if (!equal) {
        change.suspicion = suspect_overlap(inspection, SUSPECT_OUTPUT_OVERLAP, span, earlier);
        if (!change.suspicion->confirmed) {
            keep_change(inspection, &state->changes, change);
        }
    }
}

static void word_race(OperatorFinding *finding, const Region *region, Span span, uint64_t reader,
                      uint64_t writer)
{
    message_format(finding->message, MESSAGE_SIZE,
                   "Block %ju reads bytes %jd to %jd of %s, which block %ju writes at %s:%d. "
                   "Nothing makes the read wait for the write.",
                   reader, span.begin / 8, span.end / 8 - 1, region->name, writer,
                   finding->other.file, finding->other.line);
    message_format(finding->fix, MESSAGE_SIZE,
                   "Call SyncAll in every block, between the write and the read.");
}

/* The read seemed to be of garbage, because its block happened to run before the writing one. */
static void blame_race(Inspection *inspection, int region, Span span, Writer reader)
{
    const TsSite *read = &inspection->places[reader.place].site, *write = inspection->event->site;
    for (size_t i = 0; i < inspection->suspicions.count; i++) {
        Suspicion *suspicion = inspection->suspicions.items[i];
        if (suspicion->kind == SUSPECT_UNWRITTEN_GM && suspicion->subject == region &&
            suspicion->file == read->file && suspicion->line == read->line) {
            suspicion->kind = SUSPECT_CORE_RACE;
            suspicion->finding.other = source_line(write->file, write->line);
            word_race(&suspicion->finding, &inspection->regions[region], span, reader.block,
                      inspection->event->core->block);
        }
    }
}

/* A plain write of this phase is remembered, since other cores' atomic writes still race with it.
 * Padding counts as written, but in a phase that nothing can race with. */
static void keep_atomic_write(Inspection *inspection, RangeMap *writers, Range range, Span changed,
                              Writer writer)
{
    Writer earlier = {.number = range.value};
    if (!earlier.exists) {
        Writer padding = writer;
        padding.phase = inspection->phase - 1;
        set_range(inspection, writers, range.span, padding.number);
    }
    if (!earlier.exists || earlier.phase != inspection->phase) {
        set_range(inspection, writers, changed, writer.number);
    }
}

static void check_write(Inspection *inspection, State *state, const Step *step)
{
    int region = step->to.owner;
    RangeMap *writers = &inspection->writers[region];
    Span whole = inspection->existing[DESTINATION];
    Writer writer = running_writer(inspection);
    writer.atomic = step->flow == FLOW_ACCUMULATE;
    Span changed = writer.atomic ? changed_part(inspection, step, whole) : whole;
    FOR_EACH_RANGE (range, writers, whole) {
        Writer earlier = {.number = range.value};
        Span common = span_common(range.span, changed);
        if (is_concurrent(inspection, earlier) && !(earlier.atomic && writer.atomic) &&
            !span_is_empty(common)) {
            report_overlap(inspection, state, common, earlier);
        }
        if (writer.atomic) {
            keep_atomic_write(inspection, writers, range, common, writer);
        }
    }
    if (!writer.atomic) {
        set_range(inspection, writers, whole, writer.number);
    }
    FOR_EACH_RANGE (range, &state->early_readers[region], changed) {
        Writer reader = {.number = range.value};
        if (is_concurrent(inspection, reader)) {
            blame_race(inspection, region, range.span, reader);
        }
    }
}

static void check_read(Inspection *inspection, State *state, int operand)
{
    int index = inspection->accesses[operand]->owner;
    const Region *region = &inspection->regions[index];
    FOR_EACH_RANGE (range, &inspection->writers[index], inspection->existing[operand]) {
        Writer writer = {.number = range.value};
        if (is_concurrent(inspection, writer)) {
            Suspicion *suspicion = suspect(inspection, SUSPECT_CORE_RACE, index,
                                           &inspection->places[writer.place].site);
            if (suspicion->is_new) {
                word_race(&suspicion->finding, region, range.span, suspicion->finding.block,
                          writer.block);
            }
            doubt(inspection, operand, range.span, suspicion);
        } else if (!writer.exists && region->role == REGION_WORKSPACE) {
            set_range(inspection, &state->early_readers[index], range.span,
                      running_writer(inspection).number);
        }
    }
}

static void check_step(Inspection *inspection, void *state, const Step *step)
{
    for (int i = 0; i < OPERAND_COUNT; i++) {
        if (inspection->accesses[i]->space != SPACE_GM || span_is_empty(inspection->existing[i])) {
            continue;
        }
        if (i == DESTINATION) {
            check_write(inspection, state, step);
        } else {
            check_read(inspection, state, i);
        }
    }
}

/* The reference of the software SyncAll asks every block to clear the flags of all blocks. */
static void excuse_clearing(Inspection *inspection, const Access *flags)
{
    Span span = span_of_bytes(flags->offset, flags->size);
    for (size_t i = 0; i < inspection->suspicions.count; i++) {
        Suspicion *suspicion = inspection->suspicions.items[i];
        bool harmless =
            suspicion->kind == SUSPECT_EQUAL_OVERLAP || suspicion->kind == SUSPECT_BLIND_OVERLAP;
        if (harmless && suspicion->subject == flags->owner && suspicion->lowest_bit >= span.begin &&
            suspicion->lowest_bit < span.end) {
            suspicion->kind = SUSPECT_CLEARED_FLAGS;
        }
    }
}

/* The first block to leave a SyncAll begins a phase. The others leave after it has run on, and
 * perhaps after it has reached the next SyncAll. */
static void hear(Inspection *inspection, void *context, const Event *event)
{
    State *state = context;
    if (event->kind == EVENT_SYNC_ARRIVE) {
        excuse_clearing(inspection, event->flags);
    }
    if (event->kind != EVENT_SYNC_LEAVE) {
        judge_changes(&state->changes);
    } else {
        uint64_t blocks = device_options(event->core->device)->block_dim;
        inspection->phase += state->leaves++ % blocks == 0;
    }
}

static void release(void *context)
{
    State *state = context;
    free(state->changes.items);
    text_free(&state->changes.earlier_values);
    for (size_t i = 0; i < MAX_REGIONS; i++) {
        range_map_free(&state->early_readers[i]);
    }
}

const Checker core_overlap_checker = {sizeof(State),
                                      .steps = READS_GM | WRITES_GM,
                                      .step = check_step,
                                      .events = EVENT_BIT(BLOCK_END) | EVENT_BIT(SYNC_ARRIVE) |
                                                EVENT_BIT(SYNC_LEAVE) | EVENT_BIT(FAULT),
                                      .other_event = hear,
                                      .release = release};
