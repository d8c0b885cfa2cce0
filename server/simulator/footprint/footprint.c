#include "simulator/footprint/footprint.h"

#include "core/base/arithmetic.h"

static bool line_is_sound(const SourceLine *at)
{
    return memchr(at->file, '\0', sizeof at->file) && at->line >= 0;
}

static bool region_is_sound(const RegionFootprint *region)
{
    return memchr(region->name, '\0', sizeof region->name) && region->role <= REGION_TILING &&
           region->share_count <= COUNT_OF(region->shares);
}

const Footprint *footprint_read(const Text *answer)
{
    const Footprint *footprint = (const void *)answer->data;
    if (answer->length < sizeof *footprint || footprint->region_count > MAX_REGIONS ||
        answer->length != sizeof *footprint + footprint->region_count * sizeof(RegionFootprint)) {
        return NULL;
    }
    bool sound = true;
    for (size_t i = 0; i < footprint->region_count; i++) {
        sound &= region_is_sound(&footprint->regions[i]);
    }
    for (size_t i = 0; i < MAX_SHOWN_BUFFERS; i++) {
        const BufferFootprint *buffer = &footprint->ub.buffers[i];
        sound &= line_is_sound(&buffer->at) && line_is_sound(&buffer->read.at) &&
                 line_is_sound(&buffer->written.at);
    }
    return sound ? footprint : NULL;
}
