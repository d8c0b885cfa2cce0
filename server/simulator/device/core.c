#include "simulator/device/core.h"

#include <assert.h>

#include "core/base/arithmetic.h"
#include "simulator/device/device_state.h"

static_assert((int)TS_FLOAT16 == DTYPE_FLOAT16 && (int)TS_BOOL == DTYPE_BOOL &&
                  (int)TS_UINT32 == DTYPE_UINT32 && (int)TS_OTHER_TYPE == DTYPE_NOT_MODELLED,
              "TsType must follow DType.");

void core_reset(Core *core, uint64_t block)
{
    for (; core->ub_touched != 0; core->ub_touched &= core->ub_touched - 1) {
        uint64_t start = (uint64_t)__builtin_ctzll(core->ub_touched) << core->piece_bits;
        uint64_t size = smaller(UINT64_C(1) << core->piece_bits, excess(core->ub_size, start));
        memset(core->ub + smaller(start, core->ub_size), core->device->options.garbage, size);
    }
    core->block = block;
    core->index = block % chip_core_num(core->chip);
    core->buffer_count = 0;
    memset(&core->pipes, 0, sizeof core->pipes);
    memset(&core->vector, 0, sizeof core->vector);
    visits_restart(&core->visits);
}

Core *core_enter_from(const TsSite *site, const char *function)
{
    Device *device = site->device;
    if (device->summary.calls == device->options.max_calls && device->options.max_calls > 0) {
        device->summary.out_of_calls = true;
        device_abandon(device);
    }
    device->summary.calls++;
    Core *core = &device->running->core;
    core->site = *site;
    core->tile = visits_add(&core->visits, site, function);
    return core;
}

void core_steer(Core *core)
{
    LaunchSummary *summary = &core->device->summary;
    summary->is_steered = true;
    if (!summary->steered_at.file) {
        summary->steered_at = core->site;
    }
    if (!core->has_values) {
        device_abandon(core->device);
    }
}

void core_call(Core *core, const Call *call)
{
    core->call = *call;
    core_emit(core, (Event){.kind = EVENT_CALL, .call = &core->call});
}

void core_require_within_ub(Core *core, const Access *access)
{
    uint64_t ub = core->ub_size;
    if (access->space == SPACE_UB && access->size > 0 &&
        (access->size > ub || (uint64_t)access->offset > ub - access->size)) {
        core_refuse(core, FAULT_UB_OUT_OF_BOUNDS,
                    "%s reaches %ju B from UB address %jd, but the chip's UB has only %ju B. The "
                    "chip stops with an error here.",
                    core->call.name, access->size, access->offset, core->chip->ub);
    }
}

void core_require_number(Core *core, const char *name, uint32_t element_size)
{
    if (sizeof(uint64_t) % element_size != 0) {
        core_refuse(core, FAULT_NOT_MODELLED, "Tilescope does not model %s for this type.", name);
    }
}

/* A block runs until it ends or calls SyncAll. So one that reads GM again and again, until another
 * block changes it, would never end here, although it does on a chip. */
static void notice_polling(Core *core, const Access *read)
{
    enum {
        MAX_REPEATED_READS = 50000
    };
    PipeState *state = &core->pipes;
    const Access *last = &state->last_gm_read;
    bool is_repeat =
        last->space == SPACE_GM && last->owner == read->owner && last->offset == read->offset;
    state->repeated_reads = is_repeat ? state->repeated_reads + 1 : 0;
    state->last_gm_read = *read;
    if (state->repeated_reads == MAX_REPEATED_READS && read->owner != NO_OWNER &&
        core->device->regions[read->owner].role == REGION_WORKSPACE &&
        ts_block_count(core->device) > 1) {
        core_refuse(core, FAULT_NOT_MODELLED,
                    "This reads the same bytes of the workspace again and again, so it seems to "
                    "wait for another core. Tilescope models only SyncAll for that.");
    }
}

static void touch_ub(Core *core, const Access *access)
{
    uint64_t first = (uint64_t)access->offset >> core->piece_bits;
    uint64_t last = ((uint64_t)access->offset + access->size - 1) >> core->piece_bits;
    core->ub_touched |= (UINT64_C(2) << last) - (UINT64_C(1) << first);
}

static bool is_tiling(const Core *core, const Access *access)
{
    return access->space == SPACE_GM && access->owner != NO_OWNER &&
           core->device->regions[access->owner].role == REGION_TILING;
}

/* Tiling data are there in every launch. What the kernel writes over them may steer it later. */
static bool steers(const Core *core, const Step *step)
{
    bool reads = step->flow == FLOW_TO_SCALAR || step->flow == FLOW_STEER;
    return reads ? !is_tiling(core, &step->from[0]) : is_tiling(core, &step->to);
}

bool core_step(Core *core, const Step *step)
{
    core_require_within_ub(core, &step->to);
    for (int i = 0; i < MAX_SOURCES; i++) {
        core_require_within_ub(core, &step->from[i]);
    }
    if (steers(core, step)) {
        core_steer(core);
    }
    if (is_tiling(core, &step->to)) {
        core_note_read(core);
    }
    if (step->to.space == SPACE_GM) {
        core->pipes.last_gm_read.space = SPACE_NONE;
    } else if (step->from[0].space == SPACE_GM) {
        notice_polling(core, &step->from[0]);
    }
    if (step->to.space == SPACE_UB && step->to.size > 0 && core->has_values) {
        touch_ub(core, &step->to);
    }
    core_emit(core, (Event){.kind = EVENT_STEP, .call = &core->call, .step = step});
    return core->has_values;
}

void core_spoil(Core *core, Access to)
{
    if (core_step(core, &(Step){FLOW_UNDEFINED, divide_up(to.size, to.element_size), .to = to})) {
        memset(ub_bytes(core, &to), core->device->options.garbage, to.size);
    }
}

int core_add_buffer(Core *core, int64_t offset, uint64_t asked_size, bool in_queue)
{
    if (core->buffer_count == MAX_CORE_BUFFERS) {
        core_refuse(core, FAULT_NOT_MODELLED,
                    "The block sets aside more than %d buffers, which Tilescope cannot follow.",
                    MAX_CORE_BUFFERS);
    }
    int buffer = core->buffer_count++;
    core->buffers[buffer] = (UbBuffer){.offset = offset,
                                       .size = round_up(asked_size, COPY_UNIT),
                                       .asked_size = asked_size,
                                       .site = core->site,
                                       .in_queue = in_queue};
    core->buffer_uses[buffer] = (BufferUse){0};
    core_emit(core, (Event){.kind = EVENT_BUFFER, .buffer = buffer});
    return buffer;
}

void core_report(Core *core, const Fault *fault)
{
    core_emit(core, (Event){.kind = EVENT_FAULT, .fault = fault});
}

void device_abandon(Device *device)
{
    siglongjmp(device->stop, 1);
}

void core_stop(Core *core, const Fault *fault)
{
    core_report(core, fault);
    device_abandon(core->device);
}

void core_refuse(Core *core, FaultCode code, const char *format, ...)
{
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    message_vformat(message, sizeof message, format, arguments);
    va_end(arguments);
    /* What Tilescope lacks is never the user's fault. */
    Severity severity = code == FAULT_NOT_MODELLED ? SEVERITY_WARNING : SEVERITY_ERROR;
    core_stop(core, &(Fault){.code = code, .severity = severity, .message = message});
}

void core_not_modelled(Core *core, const char *name)
{
    core_refuse(core, FAULT_NOT_MODELLED,
                "Tilescope does not model %.100s, so it cannot tell whether the operator is right.",
                name);
}

void ts_not_modelled(const TsSite *site, const char *name)
{
    core_not_modelled(core_enter(site), name);
}

void core_wait_for_all(Core *core, Access flags)
{
    Device *device = core->device;
    uint64_t cores = chip_core_num(core->chip);
    if (device->options.block_dim > cores) {
        core_refuse(core, FAULT_DEADLOCK,
                    "BLOCK_DIM is %ju, but the chip runs only %ju blocks at once. Those wait here "
                    "for blocks that can never start. Keep BLOCK_DIM within the core count.",
                    device->options.block_dim, cores);
    }
    core_emit(core, (Event){.kind = EVENT_SYNC_ARRIVE, .flags = &flags});
    RunningBlock *block = device->running;
    block->waiting = true;
    kernel_variables_save(device->variables, block->variables);
    swapcontext(&block->context, &device->scheduler);
    kernel_variables_load(device->variables, block->variables);
    core_emit(core, (Event){.kind = EVENT_SYNC_LEAVE});
}

int64_t ts_block_index(TsDevice *device)
{
    return (int64_t)device->running->core.block;
}

int64_t ts_block_count(TsDevice *device)
{
    return (int64_t)device->options.block_dim;
}
