/* Event IDs, flags and barriers. */
#include "simulator/device/flags.h"

static int id_count(const Core *core)
{
    return core->chip->family->generation == GENERATION_910 ? MAX_EVENT_IDS / 2 : MAX_EVENT_IDS;
}

static const char *pipe_name(TsPipe pipe)
{
    static const char *const names[] = {"S", "V", "MTE2", "MTE3"};
    static_assert(COUNT_OF(names) == TS_PIPE_COUNT, "Each pipe needs a name.");
    return names[pipe];
}

static Flag *find_flag(Core *core, TsRoute route, int32_t id)
{
    if (id < 0 || id >= id_count(core)) {
        core_refuse(core, FAULT_ILLEGAL_ON_CHIP,
                    "The event ID is %d, but this chip has only the IDs 0 to %d.", id,
                    id_count(core) - 1);
    }
    return &core->pipes.flags[route.from][route.to][id];
}

static void emit_signal(Core *core, EventKind kind, TsRoute route, int32_t id)
{
    uint32_t channel = (route.from * TS_PIPE_COUNT + route.to) * MAX_EVENT_IDS + (uint32_t)id;
    core_emit(core, (Event){.kind = kind, .signal = {route.from, route.to, channel}});
}

static int32_t find_event(Core *core, TsRoute route, bool take)
{
    uint8_t *taken = &core->pipes.taken_ids[route.from][route.to];
    int32_t id = __builtin_ctz(~(unsigned)*taken);
    if (id >= id_count(core)) {
        const Flag *oldest = find_flag(core, route, 0);
        char message[MESSAGE_SIZE];
        message_format(message, sizeof message, "All %d event IDs of %s_%s are in use.",
                       id_count(core), pipe_name(route.from), pipe_name(route.to));
        core_stop(core, &(Fault){FAULT_QUEUE_MISUSE, SEVERITY_ERROR,
                                 oldest->pending ? &oldest->site : NULL, message,
                                 translate("Each EnQue holds an ID until its DeQue, and each "
                                           "FreeTensor until that buffer's next AllocTensor. Use "
                                           "fewer queue buffers at one position, or call "
                                           "FreeAllEvent on a queue that is finished.")});
    }
    *taken |= (uint8_t)((unsigned)take << id);
    return id;
}

static void release_event(Core *core, TsRoute route, int32_t id)
{
    find_flag(core, route, id);
    core->pipes.taken_ids[route.from][route.to] &= (uint8_t) ~(1U << id);
}

static void set_flag(Core *core, TsRoute route, int32_t id)
{
    Flag *flag = find_flag(core, route, id);
    if (flag->pending > 0) {
        char message[MESSAGE_SIZE];
        message_format(message, sizeof message,
                       "Flag %d of %s_%s is set again before anything has waited for it. One of "
                       "the two signals can be lost, and then the chip hangs.",
                       id, pipe_name(route.from), pipe_name(route.to));
        /* Some of Huawei's own kernels set a flag twice and then wait twice. So this is an error
         * only if the waits never come. */
        core_report(core, &(Fault){FAULT_QUEUE_MISUSE, SEVERITY_WARNING, &flag->site, message,
                                   translate("Pair each SetFlag with one WaitFlag. Queues use "
                                             "flags too, so take the ID from AllocEventID.")});
    }
    flag->pending++;
    core->pipes.pending++;
    flag->site = core->site;
    emit_signal(core, EVENT_SIGNAL, route, id);
}

static void wait_flag(Core *core, TsRoute route, int32_t id)
{
    Flag *flag = find_flag(core, route, id);
    if (flag->pending == 0) {
        char message[MESSAGE_SIZE];
        message_format(message, sizeof message,
                       "This waits for flag %d of %s_%s, which is not set, so it waits for ever.",
                       id, pipe_name(route.from), pipe_name(route.to));
        core_stop(core,
                  &(Fault){FAULT_DEADLOCK, SEVERITY_ERROR, flag->site.file ? &flag->site : NULL,
                           message, translate("Call SetFlag first, with the same event and ID.")});
    }
    flag->pending--;
    core->pipes.pending--;
    emit_signal(core, EVENT_WAIT, route, id);
}

BufferFlag flag_raise(Core *core, TsRoute route)
{
    BufferFlag flag = {true, route, find_event(core, route, true)};
    set_flag(core, route, flag.id);
    return flag;
}

void flag_lower(Core *core, BufferFlag *flag)
{
    if (flag->is_set) {
        flag->is_set = false;
        wait_flag(core, flag->route, flag->id);
        release_event(core, flag->route, flag->id);
    }
}

static void report_left_set(Core *core, TsRoute route, int32_t id)
{
    const Flag *flag = find_flag(core, route, id);
    if (flag->pending > 1) {
        char message[MESSAGE_SIZE];
        message_format(message, sizeof message,
                       "Flag %d of %s_%s is set %u times more than it is waited for. The chip "
                       "hangs when such signals pile up.",
                       id, pipe_name(route.from), pipe_name(route.to), flag->pending);
        core->site = flag->site;
        core_report(core, &(Fault){FAULT_DEADLOCK, SEVERITY_ERROR, NULL, message,
                                   translate("Give each SetFlag a WaitFlag, and each EnQue a "
                                             "DeQue.")});
    } else if (flag->pending > 0) {
        char message[MESSAGE_SIZE];
        message_format(message, sizeof message,
                       "Flag %d of %s_%s is set here, and is still set when the block ends. The "
                       "next kernel on this core may then not wait where it should.",
                       id, pipe_name(route.from), pipe_name(route.to));
        core->site = flag->site;
        core_report(core, &(Fault){FAULT_QUEUE_MISUSE, SEVERITY_WARNING, NULL, message,
                                   translate("Give each SetFlag a WaitFlag, and each EnQue a "
                                             "DeQue.")});
    }
}

void flags_report_left_set(Core *core)
{
    if (core->pipes.pending == 0) {
        return;
    }
    for (TsPipe from = 0; from < TS_PIPE_COUNT; from++) {
        for (TsPipe to = 0; to < TS_PIPE_COUNT; to++) {
            for (int32_t id = 0; id < id_count(core); id++) {
                report_left_set(core, (TsRoute){from, to}, id);
            }
        }
    }
}

int32_t ts_find_event(const TsSite *site, TsRoute route, bool take)
{
    return find_event(core_enter(site), route, take);
}

void ts_release_event(const TsSite *site, TsRoute route, int32_t id)
{
    release_event(core_enter(site), route, id);
}

/* From a pipe to itself, setting a flag is a barrier, and waiting for it does nothing. */
void ts_set_flag(const TsSite *site, TsRoute route, int32_t id)
{
    if (route.from == route.to) {
        ts_barrier(site, route.from);
    } else {
        set_flag(core_enter(site), route, id);
    }
}

void ts_wait_flag(const TsSite *site, TsRoute route, int32_t id)
{
    if (route.from != route.to) {
        wait_flag(core_enter(site), route, id);
    }
}

void ts_barrier(const TsSite *site, TsPipe pipe)
{
    core_emit(core_enter(site), (Event){.kind = EVENT_BARRIER, .pipe = pipe});
}

void ts_sync_all(const TsSite *site, const TsGlobal *flags, int32_t cores)
{
    Core *core = core_enter(site);
    Generation generation = core->chip->family->generation;
    if (generation == GENERATION_310B || (!flags && generation < GENERATION_A2)) {
        char message[MESSAGE_SIZE];
        message_format(message, sizeof message,
                       "%s lacks this form of SyncAll, so the call does nothing.",
                       core->chip->name);
        Severity severity = ts_block_count(core->device) > 1 ? SEVERITY_ERROR : SEVERITY_WARNING;
        core_report(core, &(Fault){FAULT_ILLEGAL_ON_CHIP, severity, .message = message});
        return;
    }
    if (cores != 0 && cores != ts_block_count(core->device)) {
        core_not_modelled(core, "SyncAll(usedCores != GetBlockNum())");
    }
    ts_barrier(site, TS_PIPE_COUNT);
    uint64_t words = (uint64_t)ts_block_count(core->device) * COPY_UNIT / sizeof(int32_t);
    core_wait_for_all(core, flags ? gm_access(core, flags, 0, words) : (Access){0});
}
