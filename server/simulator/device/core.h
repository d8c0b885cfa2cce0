/* One core, as instructions and checkers see it.
 *
 * An instruction gets its core with core_enter, announces itself with core_call, and then does its
 * work in contiguous pieces, each after a core_step. */
#pragma once

#include "core/base/arithmetic.h"
#include "simulator/device/device.h"
#include "simulator/device/pipe_state.h"
#include "simulator/device/vector_state.h"
#include "simulator/device/visits.h"

enum {
    MAX_CORE_BUFFERS = 1024
};

struct Core {
    Device *device;
    const Chip *chip;
    EventListener listener;
    uint64_t block;
    uint64_t index; /* block i runs on core i mod the core count */
    uint8_t *ub;
    uint64_t ub_size;    /* the bytes that exist, which may be more than the chip states */
    uint64_t ub_touched; /* a bit for each piece of UB that may have been written */
    unsigned piece_bits; /* a piece has 2 to this power of bytes, so that UB has at most 64 */
    bool has_values;     /* false if the launch follows addresses only */

    TsSite site;   /* of the latest call */
    uint64_t tile; /* which time the block makes that call there, from 1; 0 if it is not known */
    Call call;
    /* Where the kernel's own code first got a value that no step announced, as from `tensor(i)`;
     * or zeroed. */
    TsSite read_at;

    /* These start from zero in each block. */
    int buffer_count;
    PipeState pipes;
    VectorState vector;
    Visits visits;

    UbBuffer buffers[MAX_CORE_BUFFERS];
    BufferUse buffer_uses[MAX_CORE_BUFFERS];
};

/* The running core. It remembers the site for the events that follow, and counts the call. */
#define core_enter(site) core_enter_from(site, __func__)
Core *core_enter_from(const TsSite *site, const char *function);

/* Makes the core as a block finds it. */
void core_reset(Core *core, uint64_t block);

/* The latest call gives values to the kernel, or lets them choose addresses. If the launch has no
 * values, it ends here. */
void core_steer(Core *core);

/* Sets `read_at` to the latest call, unless it is set. */
static inline void core_note_read(Core *core)
{
    core->read_at = core->read_at.file ? core->read_at : core->site;
}

/* Fills in the event's core and site, and tells the listener. */
static inline void core_emit(Core *core, Event event)
{
    event.core = core;
    event.site = &core->site;
    core->listener.hear(core->listener.context, &event);
}

void core_call(Core *core, const Call *call);

/* Ends the launch if the access reaches outside UB. */
void core_require_within_ub(Core *core, const Access *access);

/* Ends the launch unless such an element has the size of a number. A struct may have any size. */
void core_require_number(Core *core, const char *name, uint32_t element_size);

/* Announces a piece of the latest call, and says whether to carry it out. If the piece reaches
 * outside UB, the launch ends there. One that steers the kernel is always carried out. */
bool core_step(Core *core, const Step *step);

/* A step that leaves unknown values in some elements of UB. */
void core_spoil(Core *core, Access to);

/* Adds a buffer, announces it, and gives its index. */
int core_add_buffer(Core *core, int64_t offset, uint64_t asked_size, bool in_queue);

/* Announces a fault at the latest call, and goes on. */
void core_report(Core *core, const Fault *fault);

/* Each announces an error at the latest call, and ends the launch. The second has no fix. */
_Noreturn void core_stop(Core *core, const Fault *fault);
_Noreturn void core_refuse(Core *core, FaultCode code, const char *format, ...) PRINTF_LIKE(3);

/* Ends the launch with a not_modelled finding. `name` is an API name, never prose. */
_Noreturn void core_not_modelled(Core *core, const char *name);

/* Lets the other blocks run until each has called this too. If one has ended without doing so, or
 * has no core to run on, the launch ends with a deadlock. */
void core_wait_for_all(Core *core, Access flags);

/* `count` elements, from `skipped_bytes` past the tensor's start. */
static inline Access ub_access(const TsLocal *tensor, int64_t skipped_bytes, uint64_t count)
{
    return (Access){.space = SPACE_UB,
                    .owner = tensor->buffer,
                    .offset = tensor->offset + skipped_bytes,
                    .size = count * tensor->element_size,
                    .element_size = tensor->element_size};
}

/* `count` bits of a mask, from its bit number `first`. */
static inline Access ub_mask_access(const TsLocal *tensor, uint64_t first, uint64_t count)
{
    return (Access){.space = SPACE_UB,
                    .owner = tensor->buffer,
                    .offset = tensor->offset + (int64_t)(first / 8),
                    .size = count == 0 ? 0 : (first % 8 + count + 7) / 8,
                    .first_bit = first % 8};
}

/* Bits of the compare register, as Call's `meaning` names them. They lie just past the end of UB.
 */
static inline Access register_bits(const Core *core, uint64_t first, uint64_t count)
{
    return ub_mask_access(&(TsLocal){(int64_t)core->ub_size, .buffer = TS_NO_BUFFER}, first, count);
}

/* The access must have been through core_step. */
static inline uint8_t *ub_bytes(const Core *core, const Access *access)
{
    return core->ub + access->offset;
}

/* As ub_access. The owner is the region that is nearest to the tensor's start. */
Access gm_access(const Core *core, const TsGlobal *tensor, int64_t skipped_bytes, uint64_t count);

/* Outside its region and the slack after it, a read gives garbage and a write is dropped. So it is
 * in every tensor, if the launch has no values. */
void gm_read(const Core *core, const Access *access, void *to);
void gm_write(const Core *core, const Access *access, const void *from);
