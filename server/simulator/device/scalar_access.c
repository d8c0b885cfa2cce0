/* The scalar unit's reads and writes of single elements. */
#include "simulator/device/core.h"

static void read_step(Core *core, TsType type, Access from)
{
    core_call(core, &(Call){"GetValue", NO_OPCODE, TS_PIPE_SCALAR, (DType)type, .from = {from}});
    core_step(core, &(Step){FLOW_TO_SCALAR, 1, .from = {from}});
}

static bool write_step(Core *core, TsType type, Access to, const void *value)
{
    core_call(core, &(Call){"SetValue", NO_OPCODE, TS_PIPE_SCALAR, (DType)type, .to = to});
    return core_step(core, &(Step){FLOW_ELEMENTS, 1, .to = to, .written = value});
}

void ts_get_local(const TsSite *site, const TsLocal *from, void *value)
{
    Core *core = core_enter(site);
    Access access = ub_access(from, 0, 1);
    read_step(core, from->type, access);
    memcpy(value, ub_bytes(core, &access), access.size);
}

void ts_set_local(const TsSite *site, const TsLocal *to, const void *value)
{
    Core *core = core_enter(site);
    Access access = ub_access(to, 0, 1);
    if (write_step(core, to->type, access, value)) {
        memcpy(ub_bytes(core, &access), value, access.size);
    }
}

void ts_get_global(const TsSite *site, const TsGlobal *from, void *value)
{
    Core *core = core_enter(site);
    Access access = gm_access(core, from, 0, 1);
    read_step(core, from->type, access);
    gm_read(core, &access, value);
}

void ts_set_global(const TsSite *site, const TsGlobal *to, const void *value)
{
    Core *core = core_enter(site);
    Access access = gm_access(core, to, 0, 1);
    if (write_step(core, to->type, access, value)) {
        gm_write(core, &access, value);
    }
}

void *ts_local_pointer(const TsSite *site, const TsLocal *tensor)
{
    Core *core = core_enter(site);
    core_note_read(core);
    core_steer(core);
    core->ub_touched = UINT64_MAX;
    core_emit(core, (Event){.kind = EVENT_RAW_POINTER, .buffer = tensor->buffer});
    return core->ub + tensor->offset;
}

void ts_peek_local(const TsSite *site, const TsLocal *from, void *value)
{
    Core *core = core_enter(site);
    core_note_read(core);
    Access access = ub_access(from, 0, 1);
    if ((uint64_t)access.offset <= core->ub_size - access.size) {
        memcpy(value, ub_bytes(core, &access), access.size);
    }
}

void ts_peek_global(const TsSite *site, const TsGlobal *from, void *value)
{
    Core *core = core_enter(site);
    core_note_read(core);
    Access access = gm_access(core, from, 0, 1);
    gm_read(core, &access, value);
}
