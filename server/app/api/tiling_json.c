#include "app/api/tiling_json.h"

#include <stdio.h>

#include "core/base/arithmetic.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/json/write.h"

/* Only users' own numbers can make blocks overlap, and the checker then pays for each block. */
enum {
    MAX_OWN_BLOCKS = 2 * MAX_BLOCK_DIM
};

/* These fields of a request may also be given inside `tiling`, as they are in users' own structs.
 */
static const Name shared_names[] = {
    {"block_dim", {"numBlocks", "usedCoreNum", "useCoreNum"}},
    {"buffers", {"bufferNum"}},
    {.name = "compare_count"},
};
static const uint64_t shared_limits[] = {MAX_BLOCK_DIM, MAX_QUEUE_DEPTH, MAX_ELEMENTS};

static uint64_t *shared_number(PlanRequest *request, int index)
{
    return (uint64_t *[]){&request->block_dim, &request->buffers, &request->compare_count}[index];
}

static bool refuse_field(Scheme scheme, const char *key, const char *field, Error *error)
{
    size_t count = 0;
    const Name *fields = scheme_fields(scheme, &count);
    Nearest nearest = {.wanted = key};
    char known[MESSAGE_SIZE / 2] = "";
    for (size_t i = 0; i < count; i++) {
        nearest_offer(&nearest, fields[i].name);
        list_add(known, sizeof known, fields[i].name);
    }
    error_set(error, ERROR_INVALID, field, "Unknown tiling field \"%.60s\".", key);
    if (nearest_is_close(&nearest)) {
        error_add(error, "Did you mean \"%s\"?", nearest.best);
    }
    error_add(error, "Use one of: %s.", known);
    for (Scheme other = SCHEME_BALANCED + 1; other < SCHEME_COUNT; other++) {
        fields = scheme_fields(other, &count);
        if (name_find(fields, count, key) >= 0) {
            error_add(error, "For this field, set {scheme} to \"%s\".", scheme_name(other));
            break;
        }
    }
    return false;
}

static bool refuse_two_values(const char *field, uint64_t one, uint64_t other, Error *error)
{
    return FAIL(error, ERROR_INVALID, field, "{%s} is %ju, but is also given as %ju. Keep one.",
                field, one, other);
}

static bool read_own_number(const Json *member, PlanRequest *request, Error *error)
{
    char field[FIELD_SIZE];
    snprintf(field, sizeof field, "tiling.%s", json_key(member));
    utf8_drop_cut_characters(field);
    uint64_t value = 0;
    int index = name_find(shared_names, COUNT_OF(shared_names), json_key(member));
    if (index >= 0) {
        uint64_t *number = shared_number(request, index);
        if (!json_as_uint(member, field, 1, shared_limits[index], &value, error)) {
            return false;
        }
        *number = *number ? *number : value;
        return *number == value || refuse_two_values(field, value, *number, error);
    }
    size_t count = 0;
    const Name *fields = scheme_fields(request->scheme, &count);
    index = name_find(fields, count, json_key(member));
    if (index < 0) {
        return refuse_field(request->scheme, json_key(member), field, error);
    }
    if (!json_as_uint(member, field, 0, MAX_ELEMENTS, &value, error)) {
        return false;
    }
    bool is_tile = index == scheme_tile_field(request->scheme) && request->tile_length;
    uint64_t settled =
        tiling_settle(&request->tiling, index, is_tile ? request->tile_length : value);
    return settled == value || refuse_two_values(field, value, settled, error);
}

static bool read_own_numbers(const Json *body, PlanRequest *request, Error *error)
{
    const Json *tiling = json_member(body, "tiling");
    if (tiling && !json_is_object(tiling)) {
        return FAIL(error, ERROR_INVALID, "tiling",
                    "{tiling} must be an object of the scheme's fields, such as {\"tileLength\": "
                    "2048}.");
    }
    JSON_EACH (member, tiling) {
        if (json_member(tiling, json_key(member)) && !read_own_number(member, request, error)) {
            return false;
        }
    }
    return true;
}

bool read_plan_request(const Json *body, PlanRequest *request, Error *error)
{
    int scheme = SCHEME_BALANCED, copy = COPY_DEFAULT;
    if (!json_get_name(body, "scheme", scheme_names, SCHEME_COUNT, &scheme, error) ||
        !json_get_name(body, "copy", copy_names, COUNT_OF(copy_names), &copy, error)) {
        return false;
    }
    *request = (PlanRequest){.scheme = (Scheme)scheme, .copy = (Copy)copy};
    for (int i = 0; i < (int)COUNT_OF(shared_names); i++) {
        if (!json_get_uint(body, shared_names[i].name, 1, shared_limits[i],
                           shared_number(request, i), error)) {
            return false;
        }
    }
    return json_get_uint(body, "tile_length", 1, MAX_ELEMENTS, &request->tile_length, error) &&
           read_own_numbers(body, request, error);
}

static bool read_listed_block_dims(const Json *list, BlockDims *block_dims, Error *error)
{
    if (!json_is_array(list) || json_count(list) == 0 || json_count(list) > MAX_SWEEP_POINTS) {
        return FAIL(error, ERROR_INVALID, "block_dims",
                    "{block_dims} must be an array of 1 to %d numbers, such as [8, 24, 48].",
                    MAX_SWEEP_POINTS);
    }
    block_dims->count = 0;
    JSON_EACH (item, list) {
        uint64_t value = 0;
        if (!json_as_uint(item, "block_dims", 1, MAX_BLOCK_DIM, &value, error)) {
            return false;
        }
        block_dims->values[block_dims->count++] = (uint16_t)value;
    }
    return true;
}

bool read_block_dims(const Json *body, const Kernel *kernel, const PlanRequest *request,
                     BlockDims *block_dims, Error *error)
{
    const Json *list = json_member(body, "block_dims");
    if (!list) {
        block_dims_default(kernel, block_dims);
    } else if (!read_listed_block_dims(list, block_dims, error)) {
        return false;
    }
    uint64_t blocks = 0;
    for (size_t i = 0; i < block_dims->count; i++) {
        blocks += block_dims->values[i];
    }
    return !request->tiling.known || blocks <= MAX_OWN_BLOCKS ||
           FAIL(error, ERROR_INVALID, "block_dims",
                "With your own tiling, {block_dims} may add up to %d, not %ju. Ask for fewer or "
                "smaller ones.",
                MAX_OWN_BLOCKS, blocks);
}

void put_tiling(Text *out, Scheme scheme, const Tiling *tiling)
{
    size_t count = 0;
    const Name *fields = scheme_fields(scheme, &count);
    open_object(out, "tiling");
    for (size_t i = 0; i < count; i++) {
        if (tiling_has(tiling, (int)i)) {
            put_uint(out, fields[i].name, tiling->values[i]);
        }
    }
    close_object(out);
}

static void put_field_names(Text *out, const Name *fields, size_t count)
{
    for (const Name *field = fields; field < fields + count; field++) {
        open_object(out, NULL);
        put_string(out, "name", field->name);
        open_array(out, "aliases");
        for (size_t i = 0; i < COUNT_OF(field->aliases) && field->aliases[i]; i++) {
            put_string(out, NULL, field->aliases[i]);
        }
        close_array(out);
        close_object(out);
    }
}

void put_schemes(Text *out)
{
    open_array(out, "schemes");
    for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        size_t count = 0;
        const Name *fields = scheme_fields(scheme, &count);
        open_object(out, NULL);
        put_string(out, "name", scheme_name(scheme));
        open_array(out, "fields");
        put_field_names(out, fields, count);
        put_field_names(out, shared_names, COUNT_OF(shared_names));
        close_array(out);
        close_object(out);
    }
    close_array(out);
}

static void put_if_set(Text *out, const char *key, uint64_t value)
{
    if (value) {
        put_uint(out, key, value);
    }
}

void put_plan_request_members(Text *out, const PlanRequest *request)
{
    put_string(out, "scheme", scheme_name(request->scheme));
    if (request->copy != COPY_DEFAULT) {
        put_string(out, "copy", copy_name(request->copy));
    }
    put_if_set(out, "tile_length", request->tile_length);
    put_if_set(out, "buffers", request->buffers);
    put_if_set(out, "compare_count", request->compare_count);
    if (request->tiling.known) {
        put_tiling(out, request->scheme, &request->tiling);
    }
}
