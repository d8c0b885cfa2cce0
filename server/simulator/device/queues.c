/* TQue and TQueBind. A device build checks nothing here, so a slip that the chip survives is a
 * warning, and the queue then does what the real one does. */
#include "simulator/device/flags.h"

static void warn(Core *core, const TsSite *other, const char *message)
{
    core_report(core, &(Fault){FAULT_QUEUE_MISUSE, SEVERITY_WARNING, other, .message = message});
}

static BufferUse *use_of(Core *core, int32_t buffer)
{
    if (buffer < 0 || buffer >= core->buffer_count) {
        core_refuse(core, FAULT_QUEUE_MISUSE,
                    "The tensor has no buffer. Get it from AllocTensor or DeQue first.");
    }
    return &core->buffer_uses[buffer];
}

static TsSpan span_of(const Core *core, int32_t buffer)
{
    return (TsSpan){buffer, core->buffers[buffer].offset, (uint32_t)core->buffers[buffer].size};
}

static uint32_t next_entry(const TsQueue *queue, uint32_t entry)
{
    return entry + 1 < smaller(queue->depth, TS_MAX_QUEUE_BUFFERS) ? entry + 1 : 0;
}

static void wait_until_freed(Core *core, const TsQueue *queue, BufferFlag *freed)
{
    /* A buffer that another queue copied out must also be safe for the next copy in. */
    bool turns_round = freed->is_set && freed->route.from == TS_PIPE_MTE3 &&
                       freed->route.to == TS_PIPE_VECTOR && queue->route.from == TS_PIPE_MTE2;
    flag_lower(core, freed);
    if (turns_round) {
        BufferFlag flag = flag_raise(core, (TsRoute){TS_PIPE_MTE3, TS_PIPE_MTE2});
        flag_lower(core, &flag);
    }
}

TsSpan ts_alloc_tensor(const TsSite *site, TsQueue *queue)
{
    Core *core = core_enter(site);
    if (queue->buffer_count == 0) {
        core_refuse(core, FAULT_QUEUE_MISUSE,
                    "The queue has no buffers. Call InitBuffer on it before AllocTensor.");
    }
    for (uint32_t tried = 0; tried < queue->buffer_count; tried++) {
        int32_t buffer = queue->buffers[queue->cursor];
        queue->cursor = (queue->cursor + 1) % queue->buffer_count;
        BufferUse *use = use_of(core, buffer);
        if (!use->allocated) {
            use->allocated = true;
            use->site = *site;
            wait_until_freed(core, queue, &use->freed);
            core_emit(core, (Event){.kind = EVENT_ALLOCATE, .buffer = buffer});
            return span_of(core, buffer);
        }
    }
    core_stop(core, &(Fault){FAULT_DEADLOCK, SEVERITY_ERROR,
                             &use_of(core, queue->buffers[queue->cursor])->site,
                             translate("Every buffer of the queue is in use, so AllocTensor waits "
                                       "for ever."),
                             translate("Call FreeTensor on each tensor when it is finished, or "
                                       "give the queue more buffers in InitBuffer.")});
}

void ts_enqueue(const TsSite *site, TsQueue *queue, TsRoute route, int32_t buffer)
{
    Core *core = core_enter(site);
    BufferUse *use = use_of(core, buffer);
    if (queue->depth > 0) {
        if (queue->length++ >= (int32_t)queue->depth) {
            warn(core, NULL,
                 translate("The queue is full, so this tensor takes the place of one that DeQue "
                           "has not taken. Call DeQue first, or give the queue a greater depth."));
        }
        queue->entries[queue->tail] = (int16_t)(buffer + 1);
        queue->tail = next_entry(queue, queue->tail);
    }
    use->filled = flag_raise(core, route);
}

TsSpan ts_dequeue(const TsSite *site, TsQueue *queue, TsRoute route)
{
    Core *core = core_enter(site);
    int32_t buffer = queue->entries[queue->head] - 1;
    if (buffer < 0) {
        core_refuse(core, FAULT_QUEUE_MISUSE,
                    "The queue is empty, so DeQue has no tensor to give. Call EnQue first.");
    }
    BufferUse *use = use_of(core, buffer);
    if (queue->length > 0) {
        queue->length--;
    } else {
        warn(core, &use->site,
             translate("The queue is empty, so DeQue gives an earlier tensor again, and waits for "
                       "nothing. Call EnQue first."));
    }
    queue->head = next_entry(queue, queue->head);
    use->filled.route = route;
    flag_lower(core, &use->filled);
    return span_of(core, buffer);
}

void ts_dequeue_in_place(const TsSite *site, const TsQueue *queue, int32_t buffer)
{
    Core *core = core_enter(site);
    BufferUse *use = use_of(core, buffer);
    if (!use->filled.is_set) {
        core_refuse(core, FAULT_DEADLOCK,
                    "The tensor has had no EnQue, so DeQue waits for ever. Call EnQue first.");
    }
    use->filled.route = queue->route;
    flag_lower(core, &use->filled);
}

void ts_free_tensor(const TsSite *site, const TsQueue *queue, int32_t buffer)
{
    Core *core = core_enter(site);
    BufferUse *use = use_of(core, buffer);
    if (!core->buffers[buffer].in_queue) {
        warn(core, &core->buffers[buffer].site,
             translate("The tensor does not come from a queue, so it needs no FreeTensor."));
    } else if (!use->allocated) {
        core_report(core, &(Fault){FAULT_QUEUE_MISUSE, SEVERITY_ERROR, &use->site,
                                   translate("The tensor has been freed already. Each further "
                                             "FreeTensor sets a flag that nothing waits for."),
                                   translate("Call FreeTensor once for each AllocTensor.")});
    } else {
        use->allocated = false;
        use->site = *site;
        core_emit(core, (Event){.kind = EVENT_FREE, .buffer = buffer});
        use->freed = flag_raise(core, (TsRoute){queue->route.to, queue->route.from});
    }
}

void ts_free_all_events(const TsSite *site, const TsQueue *queue)
{
    Core *core = core_enter(site);
    for (uint32_t i = 0; i < queue->buffer_count; i++) {
        flag_lower(core, &use_of(core, queue->buffers[i])->freed);
    }
}

bool ts_has_idle_buffer(const TsSite *site, const TsQueue *queue)
{
    Core *core = core_enter(site);
    bool idle = false;
    for (uint32_t i = 0; i < queue->buffer_count; i++) {
        idle |= !use_of(core, queue->buffers[i])->allocated;
    }
    return idle;
}
