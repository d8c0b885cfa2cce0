#include "simulator/engine/tiling_values.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/base/arithmetic.h"

enum {
    MAX_VISITED_FIELDS = 2048
};

typedef struct {
    LaunchReport *report;
    const TilingStructs *structs;
    size_t visited;
    uint64_t named_bytes; /* limited, since fields that overlap could make a report of any size */
} Walk;

/* Looks among the structs before `end`. */
static const TilingStruct *find_struct(const TilingStructs *structs, const TilingStruct *end,
                                       const char *name)
{
    for (const TilingStruct *each = structs->structs; *name && each < end; each++) {
        if (strcmp(each->name, name) == 0 || strcmp(each->registered_for, name) == 0) {
            return each;
        }
    }
    return NULL;
}

/* The layout came from the child, so no field is trusted to lie within the tiling. Each call looks
 * only at earlier structs, which bounds the depth. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void add_fields(Walk *walk, const TilingStruct *parent, uint64_t start, const char *prefix)
{
    LaunchReport *report = walk->report;
    for (size_t i = 0; i < parent->field_count && walk->visited < MAX_VISITED_FIELDS; i++) {
        const StructField *field = &walk->structs->fields[parent->first_field + i];
        uint64_t offset = start + field->offset;
        uint64_t size = (uint64_t)field->count * field->element_size;
        walk->visited++;
        if (offset > report->tiling.size || size > report->tiling.size - offset) {
            continue;
        }
        TilingValue value = {.field = field, .bytes = report->tiling.bytes + offset};
        snprintf(value.name, sizeof value.name, "%.63s%.1s%.63s", prefix, *prefix ? "." : "",
                 field->name);
        const TilingStruct *inner = field->is_struct && field->count == 1
                                        ? find_struct(walk->structs, parent, field->type_name)
                                        : NULL;
        if (inner) {
            add_fields(walk, inner, offset, value.name);
        } else if (size > 0 && walk->named_bytes + size <= MAX_TILING_BYTES) {
            walk->named_bytes += size;
            report->tiling_values[report->tiling_value_count++] = value;
        }
    }
}

bool name_tiling_values(LaunchReport *report, const TilingStructs *structs, bool is_plain,
                        Error *error)
{
    const TilingStruct *end = structs->structs + structs->struct_count;
    const TilingStruct *saved = find_struct(structs, end, report->tiling.struct_name);
    if (!saved) {
        saved = is_plain ? end - 1 : find_struct(structs, end, report->signature.name);
    }
    if (!saved) {
        return true;
    }
    report->tiling_values = malloc(MAX_VISITED_FIELDS * sizeof *report->tiling_values);
    if (!report->tiling_values) {
        return FAIL_NO_MEMORY(error);
    }
    add_fields(&(Walk){.report = report, .structs = structs}, saved, 0, "");
    return true;
}
