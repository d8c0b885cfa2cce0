#include "simulator/footprint/ub_layout.h"

#include "simulator/device/core.h"

static uint64_t end_of(const UbBuffer *buffer)
{
    return (uint64_t)buffer->offset + buffer->size;
}

/* Turns to the core's block, and takes the buffers that are not there yet. */
static void show(UbLayout *layout, const Core *core, UbTrouble trouble)
{
    UbFootprint *shown = &layout->shown;
    if (shown->block != core->block) {
        *shown = (UbFootprint){.block = core->block};
    }
    layout->trouble = trouble > layout->trouble ? trouble : layout->trouble;
    for (; shown->buffer_count < (uint64_t)core->buffer_count; shown->buffer_count++) {
        const UbBuffer *buffer = &core->buffers[shown->buffer_count];
        shown->top = larger(shown->top, end_of(buffer));
        if (shown->buffer_count < MAX_SHOWN_BUFFERS) {
            shown->buffers[shown->buffer_count] =
                (BufferFootprint){buffer->offset, buffer->size, buffer->in_queue,
                                  .at = source_line(buffer->site.file, buffer->site.line)};
        }
    }
}

void ub_layout_note_buffer(UbLayout *layout, const Core *core, int index)
{
    uint64_t end = end_of(&core->buffers[index]);
    UbTrouble trouble = end > core->chip->ub ? TROUBLE_OVERFLOW : TROUBLE_NONE;
    if (core->block == layout->shown.block || trouble > layout->trouble ||
        (trouble == layout->trouble && end > layout->shown.top)) {
        show(layout, core, trouble);
    }
}

void ub_layout_note_access(UbLayout *layout, const Core *core, const Access *access, bool writes)
{
    const UbBuffer *buffer = &core->buffers[access->owner];
    Stretch reach = {access->offset, access->offset + (int64_t)access->size};
    UbTrouble trouble = writes ? TROUBLE_WRITE_OUTSIDE : TROUBLE_READ_OUTSIDE;
    bool is_inside = reach.begin >= buffer->offset && (uint64_t)reach.end <= end_of(buffer);
    if (is_inside || access->owner >= MAX_SHOWN_BUFFERS ||
        (core->block != layout->shown.block && trouble <= layout->trouble)) {
        return;
    }
    show(layout, core, trouble);
    BufferFootprint *shown = &layout->shown.buffers[access->owner];
    Overrun *overrun = writes ? &shown->written : &shown->read;
    if (overrun->reach.begin == overrun->reach.end) {
        *overrun = (Overrun){reach, source_line(core->site.file, core->site.line)};
    }
    overrun->reach.begin = reach.begin < overrun->reach.begin ? reach.begin : overrun->reach.begin;
    overrun->reach.end = reach.end > overrun->reach.end ? reach.end : overrun->reach.end;
}
