#include "simulator/footprint/gm_trails.h"

#include <stdio.h>

#include "simulator/device/core.h"

/* The maps count bytes, and have the region's first at this place, so that there is room before it.
 * An access from further away counts as being this far. */
#define ORIGIN (INT64_C(1) << 52)

typedef union {
    struct {
        uint64_t block : 32, phase : 30, atomic : 1, exists : 1;
    };
    uint64_t number;
} LastWrite;

static Span span_of(const Access *access)
{
    int64_t offset = access->offset < -ORIGIN  ? -ORIGIN
                     : access->offset > ORIGIN ? ORIGIN
                                               : access->offset;
    return (Span){ORIGIN + offset, ORIGIN + offset + (int64_t)smaller(access->size, ORIGIN / 2)};
}

static Span own_span(const Region *region)
{
    return (Span){ORIGIN, ORIGIN + (int64_t)region->size};
}

static void mark(GmTrails *trails, RangeMap *map, Span span, uint64_t value)
{
    trails->out_of_memory |= !span_is_empty(span) && !range_map_set(map, span, value);
}

static void mark_outside(GmTrails *trails, RangeMap *map, Span span)
{
    Span own = own_span(trails->region);
    mark(trails, map, span_common(span, (Span){0, own.begin}), 1);
    mark(trails, map, span_common(span, (Span){own.end, INT64_MAX}), 1);
}

void gm_trails_note_read(GmTrails *trails, const Access *access)
{
    mark_outside(trails, &trails->read_outside, span_of(access));
}

void gm_trails_note_write(GmTrails *trails, const Event *event, uint64_t phase)
{
    const Core *core = event->core;
    Span span = span_of(&event->step->to), inside = span_common(span, own_span(trails->region));
    mark_outside(trails, &trails->written_outside, span);
    if (span_is_empty(inside)) {
        return;
    }
    const LastWrite write = {.block = (uint32_t)core->block,
                             .phase = phase & ((1U << 30) - 1),
                             .atomic = event->step->flow == FLOW_ACCUMULATE,
                             .exists = true};
    FOR_EACH_RANGE (range, &trails->writers, inside) {
        LastWrite earlier = {.number = range.value};
        if (earlier.exists && earlier.phase == write.phase && !(earlier.atomic && write.atomic) &&
            earlier.block % chip_core_num(core->chip) != core->index) {
            mark(trails, &trails->written_twice, range.span, 1);
        }
    }
    mark(trails, &trails->writers, inside, write.number);
}

/* Every element that has a byte in the span. ORIGIN is a multiple of each element size. */
static Stretch elements_of(const RegionFootprint *footprint, Span span)
{
    int64_t size = (int64_t)footprint->element_size;
    return (Stretch){span.begin / size - ORIGIN / size,
                     (span.end + size - 1) / size - ORIGIN / size};
}

static void gather(RegionFootprint *footprint, Trail trail, const RangeMap *map, Span within)
{
    if (span_is_empty(within)) {
        return;
    }
    footprint->trails[trail].within = elements_of(footprint, within);
    FOR_EACH_RANGE (range, map, within) {
        if ((range.value == 0) == (trail == TRAIL_UNWRITTEN)) {
            stretches_add(&footprint->trails[trail], elements_of(footprint, range.span));
        }
    }
}

/* False if there is no room for it. */
static bool add_share(RegionFootprint *footprint, Span span, LastWrite write)
{
    const BlockShare share = {elements_of(footprint, span), write.block};
    BlockShare *next = &footprint->shares[footprint->share_count];
    if (footprint->share_count > 0 && next[-1].block == share.block &&
        next[-1].stretch.end >= share.stretch.begin) {
        next[-1].stretch.end = share.stretch.end;
    } else if (footprint->share_count < COUNT_OF(footprint->shares)) {
        *next = share;
        footprint->share_count++;
    } else {
        return false;
    }
    return true;
}

static bool list_shares(const GmTrails *trails, RegionFootprint *footprint)
{
    Span own = own_span(trails->region);
    FOR_EACH_RANGE (range, &trails->writers, own) {
        if (range.value && !add_share(footprint, range.span, (LastWrite){.number = range.value})) {
            return false;
        }
    }
    return true;
}

static void sample_shares(const GmTrails *trails, RegionFootprint *footprint)
{
    Span own = own_span(trails->region);
    int64_t size =
        (int64_t)(stretch_bucket_size(elements_of(footprint, own)) * footprint->element_size);
    footprint->share_count = 0;
    footprint->shares_are_sampled = true;
    for (int64_t at = own.begin; at < own.end; at += size) {
        Span bucket = span_common((Span){at, at + size}, own);
        FOR_EACH_RANGE (range, &trails->writers, bucket) {
            if (range.value) {
                add_share(footprint, bucket, (LastWrite){.number = range.value});
                break;
            }
        }
    }
}

bool gm_trails_describe(const GmTrails *trails, RegionFootprint *footprint)
{
    const Region *region = trails->region;
    Span own = own_span(region);
    snprintf(footprint->name, sizeof footprint->name, "%s", region->name);
    footprint->role = region->role;
    footprint->element_size = region->dtype < DTYPE_COUNT ? dtype_size(region->dtype) : 1;
    footprint->length = region->size / footprint->element_size;
    footprint->is_written_raw = region->written_raw;
    gather(footprint, TRAIL_UNWRITTEN, &trails->writers, own);
    gather(footprint, TRAIL_WRITTEN_TWICE, &trails->written_twice, own);
    gather(footprint, TRAIL_WRITTEN_OUTSIDE, &trails->written_outside,
           trails->written_outside.used);
    gather(footprint, TRAIL_READ_OUTSIDE, &trails->read_outside, trails->read_outside.used);
    if (!span_is_empty(own) && !list_shares(trails, footprint)) {
        sample_shares(trails, footprint);
    }
    return !trails->out_of_memory;
}

void gm_trails_free(GmTrails *trails)
{
    range_map_free(&trails->writers);
    range_map_free(&trails->written_twice);
    range_map_free(&trails->written_outside);
    range_map_free(&trails->read_outside);
}
