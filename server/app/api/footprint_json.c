#include "app/api/footprint_json.h"

#include "app/api/report_json.h"
#include "core/base/arithmetic.h"
#include "core/json/write.h"
#include "simulator/footprint/footprint.h"

static void put_stretch_members(Text *out, Stretch stretch)
{
    put_number(out, "begin", (double)stretch.begin);
    put_number(out, "end", (double)stretch.end);
}

static void put_buckets(Text *out, const Stretches *set)
{
    open_object(out, "buckets");
    put_stretch_members(out, set->within);
    put_uint(out, "size", stretch_bucket_size(set->within));
    open_array(out, "elements");
    for (size_t i = 0; i < STRETCH_BUCKETS; i++) {
        put_uint(out, NULL, set->buckets[i]);
    }
    close_array(out);
    close_object(out);
}

/* `set` is NULL if it is not known. */
static void put_stretches(Text *out, const char *key, const Stretches *set)
{
    if (!set) {
        put_null(out, key);
        return;
    }
    open_object(out, key);
    put_uint(out, "elements", set->elements);
    put_uint(out, "range_count", set->count);
    open_array(out, "ranges");
    for (size_t i = 0; i < smaller(set->count, MAX_LISTED_STRETCHES); i++) {
        open_object(out, NULL);
        put_stretch_members(out, set->listed[i]);
        close_object(out);
    }
    close_array(out);
    if (set->count > MAX_LISTED_STRETCHES) {
        put_buckets(out, set);
    } else {
        put_null(out, "buckets");
    }
    close_object(out);
}

static void put_shares(Text *out, const RegionFootprint *region)
{
    open_array(out, "blocks");
    for (size_t i = 0; i < region->share_count; i++) {
        open_object(out, NULL);
        put_uint(out, "block", region->shares[i].block);
        put_stretch_members(out, region->shares[i].stretch);
        close_object(out);
    }
    close_array(out);
    put_bool(out, "blocks_are_sampled", region->shares_are_sampled != 0);
}

/* NULL unless an output of this name was compared with a reference. */
static const Stretches *find_wrong(const Signature *signature, const Stretches *wrong,
                                   const char *name)
{
    for (size_t i = signature->input_count; i < signature->parameter_count; i++) {
        if (wrong[i].within.end > 0 && strcmp(signature->parameters[i].name, name) == 0) {
            return &wrong[i];
        }
    }
    return NULL;
}

static void put_region(Text *out, const RegionFootprint *region, const Stretches *wrong)
{
    static const char *const roles[] = {[REGION_INPUT] = "input",
                                        [REGION_OUTPUT] = "output",
                                        [REGION_FILLED_OUTPUT] = "output",
                                        [REGION_WORKSPACE] = "workspace",
                                        [REGION_TILING] = "tiling"};
    bool knows_gaps = region->role == REGION_OUTPUT && !region->is_written_raw;
    open_object(out, NULL);
    put_string(out, "name", region->name);
    put_string(out, "role", roles[region->role]);
    put_uint(out, "length", region->length);
    put_uint(out, "element_bytes", region->element_size);
    put_bool(out, "raw_writes", region->is_written_raw != 0);
    put_shares(out, region);
    put_stretches(out, "unwritten", knows_gaps ? &region->trails[TRAIL_UNWRITTEN] : NULL);
    put_stretches(out, "written_twice", &region->trails[TRAIL_WRITTEN_TWICE]);
    put_stretches(out, "written_outside", &region->trails[TRAIL_WRITTEN_OUTSIDE]);
    put_stretches(out, "read_outside", &region->trails[TRAIL_READ_OUTSIDE]);
    put_stretches(out, "wrong", wrong);
    close_object(out);
}

static void put_overrun(Text *out, const char *key, const Overrun *overrun)
{
    if (overrun->reach.begin >= overrun->reach.end) {
        put_null(out, key);
        return;
    }
    open_object(out, key);
    put_stretch_members(out, overrun->reach);
    put_line_members(out, &overrun->at);
    close_object(out);
}

static void put_ub(Text *out, const UbFootprint *ub, const Chip *chip)
{
    open_object(out, "ub");
    put_uint(out, "block", ub->block);
    put_uint(out, "bytes", chip->ub);
    put_uint(out, "used", ub->top);
    put_uint(out, "buffer_count", ub->buffer_count);
    open_array(out, "buffers");
    for (size_t i = 0; i < smaller(ub->buffer_count, MAX_SHOWN_BUFFERS); i++) {
        const BufferFootprint *buffer = &ub->buffers[i];
        open_object(out, NULL);
        put_number(out, "offset", (double)buffer->offset);
        put_uint(out, "bytes", buffer->size);
        put_bool(out, "in_queue", buffer->in_queue != 0);
        put_line_members(out, &buffer->at);
        put_overrun(out, "written_outside", &buffer->written);
        put_overrun(out, "read_outside", &buffer->read);
        close_object(out);
    }
    close_array(out);
    close_object(out);
}

void put_footprint(Text *out, const LaunchReport *report, const Stretches *wrong)
{
    const Footprint *footprint = footprint_read(&report->observed);
    if (!footprint) {
        put_null(out, "footprint");
        return;
    }
    open_object(out, "footprint");
    put_bool(out, "finished", report->finished);
    open_array(out, "tensors");
    for (size_t i = 0; i < footprint->region_count; i++) {
        const RegionFootprint *region = &footprint->regions[i];
        put_region(out, region, find_wrong(&report->signature, wrong, region->name));
    }
    close_array(out);
    put_ub(out, &footprint->ub, &report->a_case.chip);
    close_object(out);
}
