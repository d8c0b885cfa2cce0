#include "simulator/footprint/observer.h"

#include <stdlib.h>

#include "simulator/device/core.h"
#include "simulator/footprint/gm_trails.h"
#include "simulator/footprint/ub_layout.h"

typedef struct {
    const Device *device;
    uint64_t leaves; /* how often a block has left a SyncAll */
    GmTrails regions[MAX_REGIONS];
    UbLayout ub;
} State;

static void *begin(const void *question, const Device *device, Error *error)
{
    (void)question;
    State *state = calloc(1, sizeof *state);
    if (!state) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    size_t count = 0;
    const Region *regions = device_regions(device, &count);
    state->device = device;
    for (size_t i = 0; i < count; i++) {
        state->regions[i].region = &regions[i];
    }
    return state;
}

static void hear_access(State *state, const Event *event, const Access *access, bool writes)
{
    if (access->space == SPACE_NONE || access->owner == NO_OWNER || access->size == 0) {
        return;
    }
    if (access->space == SPACE_UB) {
        ub_layout_note_access(&state->ub, event->core, access, writes);
    } else if (writes) {
        /* The first block to leave a SyncAll begins a phase. */
        uint64_t phase = divide_up(state->leaves, device_options(state->device)->block_dim);
        gm_trails_note_write(&state->regions[access->owner], event, phase);
    } else {
        gm_trails_note_read(&state->regions[access->owner], access);
    }
}

static void hear(void *context, const Event *event)
{
    State *state = context;
    state->leaves += event->kind == EVENT_SYNC_LEAVE;
    if (event->kind == EVENT_BUFFER) {
        ub_layout_note_buffer(&state->ub, event->core, event->buffer);
    } else if (event->kind == EVENT_STEP) {
        hear_access(state, event, &event->step->to, true);
        for (size_t i = 0; i < MAX_SOURCES; i++) {
            hear_access(state, event, &event->step->from[i], false);
        }
    }
}

/* If memory ran out there is no answer, since half a picture would mislead. */
static void end(void *context, bool finished, Text *answer)
{
    (void)finished;
    State *state = context;
    size_t count = 0;
    device_regions(state->device, &count);
    size_t size = sizeof(Footprint) + count * sizeof(RegionFootprint);
    Footprint *footprint = calloc(1, size);
    bool is_whole = footprint != NULL;
    for (size_t i = 0; i < count; i++) {
        is_whole = is_whole && gm_trails_describe(&state->regions[i], &footprint->regions[i]);
        gm_trails_free(&state->regions[i]);
    }
    if (is_whole) {
        footprint->ub = state->ub.shown;
        footprint->region_count = count;
        text_append(answer, footprint, size);
    }
    free(footprint);
    free(state);
}

const Observer footprint_observer = {begin, hear, end};
