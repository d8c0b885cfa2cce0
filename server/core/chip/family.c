#include "core/chip/family.h"

#include <stddef.h>

#include "core/base/arithmetic.h"
#include "core/base/name.h"

static const Family families[] = {
    {
        .name = "Ascend910",
        .also_called = "Atlas training",
        .generation = GENERATION_910,
        .select_reserve = 8 * KIB,
        .queue_buffers = 4,
        .always_saturates = true,
    },
    {
        .name = "Ascend310P",
        .also_called = "Atlas inference",
        .generation = GENERATION_310P,
        .select_reserve = 8 * KIB,
        .queue_buffers = 8,
        .has_extra_vector_cores = true,
        .always_saturates = true,
        .refuses_other_mode = true,
    },
    {
        .name = "Ascend310B",
        .also_called = "Atlas 200I/500 A2",
        .generation = GENERATION_310B,
        .queue_buffers = 8,
        .has_copy_pad = true,
        .has_bfloat16 = true,
        .always_saturates = true,
    },
    {
        .name = "Ascend910B",
        .also_called = "A2",
        .nicknames = {"Atlas A2"},
        .generation = GENERATION_A2,
        .api_reserve = 256,
        .select_reserve = 8 * KIB,
        .queue_buffers = 8,
        .has_copy_pad = true,
        .has_bfloat16 = true,
        .values_documented = true,
    },
    {
        .name = "Ascend910_93",
        .also_called = "A3",
        .nicknames = {"Atlas A3", "910C"},
        .generation = GENERATION_A2,
        .api_reserve = 256,
        .select_reserve = 8 * KIB,
        .queue_buffers = 8,
        .has_copy_pad = true,
        .has_bfloat16 = true,
        .values_documented = true,
    },
    {
        .name = "Ascend950",
        .former_name = "Ascend910_95",
        .also_called = "950PR/950DT",
        .nicknames = {"950PR", "950DT", "910_95"},
        .generation = GENERATION_950,
        .queue_buffers = 8,
        .has_copy_pad = true,
        .has_bfloat16 = true,
        .never_saturates = true,
        .values_documented = true,
    },
};

/* An unknown family is assumed to have only what the oldest family has. */
static const Family unknown = {
    .generation = GENERATION_910,
    .select_reserve = 8 * KIB,
    .queue_buffers = 4,
};

const Family *family_find(const char *name)
{
    for (const Family *family = families; family < families + COUNT_OF(families); family++) {
        if (name_equal(family->name, name) ||
            (family->former_name && name_equal(family->former_name, name))) {
            return family;
        }
    }
    return &unknown;
}

const CompilerMacros *family_compiler_macros(const Family *family)
{
    /* In the order of Generation. */
    static const CompilerMacros macros[] = {
        {100, 1001, "__DAV_C100__"},     {200, 2002, "__DAV_M200__"}, {300, 3002, "__DAV_M300__"},
        {220, 2201, "__DAV_C220_VEC__"}, {310, 3510, "__DAV_C310__"},
    };
    _Static_assert(COUNT_OF(macros) == GENERATION_COUNT, "Each generation needs a row");
    return &macros[family->generation];
}

const Family *family_at(unsigned index)
{
    return index < COUNT_OF(families) ? &families[index] : NULL;
}
