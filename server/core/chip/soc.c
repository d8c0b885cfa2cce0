#include "core/chip/soc.h"

#include <string.h>
#include <strings.h>

#include "core/base/arithmetic.h"
#include "core/base/name.h"

/* NpuArch is from CANN's platform files. A3 has the same one as A2, and the same rules.
 *
 * msopgen turns the full names that it knows into their family's name (SOC_VERSION_TYPE in its
 * config/transform.json). It passes any other name on, and the build accepts only a family's name.
 * So `other` serves for every chip that msopgen does not know. For A2 it cannot be the family's
 * name, because msopgen takes that for the first-generation chip Ascend910B. */
static const struct {
    const char *family, *architecture, *other;
    const char *known[9];
} socs[] = {
    {"Ascend910",
     "1001",
     "ascend910",
     {"Ascend910A", "Ascend910B", "Ascend910ProA", "Ascend910ProB", "Ascend910PremiumA"}},
    {"Ascend310P",
     "2002",
     "ascend310p",
     {"Ascend310P1", "Ascend310P3", "Ascend310P5", "Ascend310P7"}},
    {"Ascend310B",
     "3002",
     "ascend310b",
     {"Ascend310B1", "Ascend310B2", "Ascend310B3", "Ascend310B4"}},
    {"Ascend910B",
     "2201",
     "Ascend910B1",
     {"Ascend910B1", "Ascend910B2", "Ascend910B2C", "Ascend910B3", "Ascend910B4", "Ascend910B4-1"}},
    {"Ascend910_93",
     "2201",
     "ascend910_93",
     {"Ascend910_9362", "Ascend910_9372", "Ascend910_9381", "Ascend910_9382", "Ascend910_9391",
      "Ascend910_9392"}},
    {"Ascend950", "3510", "ascend950", {NULL}},
};

/* Further names that both msopgen and the build accept (ASC_VALID_SOC_LIST in asc-devkit's
 * cmake/asc/fwk_modules/config.cmake). Such a chip shares a family's rules, but not its build. */
static const char *const separate_builds[] = {"ascend350",    "ascend610", "ascend610lite",
                                              "ascend910_96", "bs9sx1a",   NULL};

static const char *find_listed(const char *const *names, const char *name)
{
    while (*names && strcasecmp(*names, name) != 0) {
        names++;
    }
    return *names;
}

const Family *soc_family(const Chip *chip)
{
    const Family *named = family_find(chip->family_name);
    for (size_t i = 0; !named->name && i < COUNT_OF(socs); i++) {
        if (strcmp(socs[i].architecture, chip->architecture) == 0) {
            return family_find(socs[i].family);
        }
    }
    return named;
}

const char *soc_build_name(const Chip *chip)
{
    const char *separate = find_listed(separate_builds, chip->family_name);
    return separate ? separate : chip->family->name;
}

bool soc_is_built_as(const Chip *chip, const char *soc)
{
    const Family *family = chip->family;
    return family->name && (name_equal(soc, soc_build_name(chip)) ||
                            (family->former_name && name_equal(soc, family->former_name)));
}

const char *soc_msopgen_name(const Chip *chip)
{
    const char *build = soc_build_name(chip);
    for (size_t i = 0; i < COUNT_OF(socs); i++) {
        if (strcmp(socs[i].family, build) == 0) {
            const char *known = find_listed(socs[i].known, chip->soc_name);
            return known ? known : socs[i].other;
        }
    }
    return build;
}
