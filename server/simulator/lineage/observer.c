#include "simulator/lineage/observer.h"

#include <stdlib.h>

#include "simulator/lineage/arithmetic.h"
#include "simulator/lineage/scalars.h"

enum {
    OUTPUT_REGION = TRACED_INPUTS
};

typedef struct {
    Shadow shadow;
    Scalars scalars;
    uint64_t moved_from, moved_to; /* the part of UB into which the latest call has moved values */
} Follower;

static void *begin(const void *question, const Device *device, Error *error)
{
    Follower *follower = calloc(1, sizeof *follower);
    if (!follower) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    shadow_start(&follower->shadow, device);
    follower->scalars.relays = question;
    return follower;
}

static void write_constants(Shadow *shadow, const Step *step)
{
    unsigned size = step->to.element_size;
    for (uint64_t i = 0; i < step->count; i++) {
        const Lineage value = lineage_constant(&shadow->terms, value_load(step->written, i, size),
                                               unsigned_of_size(size));
        shadow_write(shadow, &step->to, i, &value, 1);
    }
}

static void lose(Shadow *shadow, const Step *step, TermKind why)
{
    const Access *to = &step->to;
    const Lineage lost = lineage_lost(&shadow->terms, why);
    uint64_t count = to->element_size ? divide_up(to->size, to->element_size) : step->count;
    for (uint64_t i = 0; i < count; i++) {
        shadow_write(shadow, to, i, &lost, 1);
    }
}

/* These two calls announce as a reduction what is only one element, repeated. */
static bool repeats_element(const Call *call, const Step *step)
{
    return step->flow == FLOW_REDUCE && step->from[0].size == step->to.element_size &&
           (call->opcode == OPCODE_BRCB || strcmp(call->name, "Broadcast") == 0);
}

static void follow_step(Shadow *shadow, const Call *call, const Step *announced)
{
    const Step *step = call->meaning ? &call->meaning->step : announced;
    const Arithmetic *arithmetic = call->meaning ? call->meaning->arithmetic : call->arithmetic;
    const Access *to = &step->to, *from = &step->from[0];
    bool is_number = __builtin_popcount(to->element_size) == 1 && to->element_size <= sizeof(Bits);
    if (step->flow == FLOW_COPY && from->size == to->size) {
        shadow_copy(shadow, to, from);
    } else if (step->flow == FLOW_ELEMENTS && step->written && from->space == SPACE_NONE &&
               is_number) {
        write_constants(shadow, step);
    } else if (repeats_element(call, step)) {
        shadow_fill(shadow, to, from);
    } else if (call->opcode == OPCODE_CREATE_INDEX && step->flow == FLOW_ELEMENTS) {
        lose(shadow, step, TERM_INDEX);
    } else if (!arithmetic || !follow_arithmetic(shadow, arithmetic, step)) {
        lose(shadow, step, step->flow == FLOW_UNDEFINED ? TERM_GARBAGE : TERM_UNFOLLOWED);
    }
}

/* A gather reads a whole repeat before it writes, but its moves are followed one by one. That is
 * the same unless it reads where it has written. In a Scatter, the order of two writes to one place
 * would matter too. */
static bool depends_on_order(Follower *follower, const Call *call, const Step *step)
{
    if (call->opcode != OPCODE_GATHER && call->opcode != OPCODE_GATHER_BLOCKS &&
        call->opcode != OPCODE_GATHER_MASK) {
        return call->opcode == OPCODE_SCATTER;
    }
    const Access *to = &step->to, *from = &step->from[0];
    uint64_t source = (uint64_t)from->offset, target = (uint64_t)to->offset;
    bool rereads = source < follower->moved_to && source + from->size > follower->moved_from;
    follower->moved_from = smaller(follower->moved_from, target);
    follower->moved_to = larger(follower->moved_to, target + to->size);
    return rereads;
}

static void begin_call(Follower *follower, const Event *event)
{
    follower->moved_from = UINT64_MAX;
    follower->moved_to = 0;
    if (event->call->opcode == OPCODE_COMPARE && event->call->to.space == SPACE_NONE) {
        shadow_clear_register(&follower->shadow, event->core);
    }
}

static void hear_step(Follower *follower, const Event *event)
{
    Shadow *shadow = &follower->shadow;
    const Call *call = event->call;
    if (!call->meaning && event->step->to.space == SPACE_NONE) {
        return;
    }
    if (depends_on_order(follower, call, event->step)) {
        shadow_steer(shadow, event->site);
    }
    terms_move_to(&shadow->terms, event->site, call->name);
    follow_step(shadow, call, event->step);
}

static void end_block(Shadow *shadow, const Core *core)
{
    if (core->read_at.file) {
        shadow_steer(shadow, &core->read_at);
    }
    shadow_leave(shadow, core);
}

static void hear(void *state, const Event *event)
{
    Follower *follower = state;
    Shadow *shadow = &follower->shadow;
    shadow->has_raw_pointer |= event->kind == EVENT_RAW_POINTER;
    bool touches = event->kind == EVENT_CALL || event->kind == EVENT_STEP;
    if (shadow->failed || (touches && !shadow_enter(shadow, event->core)) ||
        scalars_hear(&follower->scalars, shadow, event)) {
        return;
    }
    if (event->kind == EVENT_CALL) {
        begin_call(follower, event);
    } else if (event->kind == EVENT_STEP) {
        hear_step(follower, event);
    } else if (event->kind == EVENT_BLOCK_END) {
        end_block(shadow, event->core);
    }
}

/* A raw pointer into a tensor steers the kernel too, at the unknown place. */
static uint64_t steering_of(const Shadow *shadow)
{
    bool is_raw = false;
    for (const Region *region = shadow->regions; region < shadow->regions + shadow->region_count;
         region++) {
        is_raw |= region->written_raw || (region->read_raw && region->role != REGION_TILING);
    }
    return shadow->steering ? shadow->steering : is_raw;
}

/* An output's bytes are read in whichever type they were computed. */
static void write_answer(Shadow *shadow, Text *answer)
{
    const Terms *terms = &shadow->terms;
    const Access output = {SPACE_GM, OUTPUT_REGION, .size = shadow->regions[OUTPUT_REGION].size,
                           .element_size = 1};
    Text elements = {0};
    for (uint64_t i = 0; i < output.size; i++) {
        Lineage value = shadow_read(shadow, &output, i, DTYPE_UINT8);
        const LineageTerm *term = term_of(terms, value);
        if (term->kind == TERM_STEP && term->opcode == OPCODE_COPY &&
            terms->items[term->operands[0]].dtype == DTYPE_INT8) {
            value.term = term->operands[0];
        }
        text_append(&elements, &value, sizeof value);
    }
    const LineageHeader header = {terms->count, terms->place_count, output.size,
                                  steering_of(shadow)};
    text_append(answer, &header, sizeof header);
    text_append(answer, terms->items, header.term_count * sizeof *terms->items);
    text_append(answer, terms->places, header.place_count * sizeof *terms->places);
    text_append(answer, text_string(&elements), elements.length);
    answer->failed |= elements.failed;
    text_free(&elements);
}

static void end(void *state, bool finished, Text *answer)
{
    Follower *follower = state;
    Shadow *shadow = &follower->shadow;
    if (finished && !shadow->failed && shadow->region_count > OUTPUT_REGION) {
        write_answer(shadow, answer);
    }
    shadow_free(shadow);
    free(follower);
}

const Observer lineage_observer = {begin, hear, end};
