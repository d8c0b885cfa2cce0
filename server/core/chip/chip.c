/* The platform API's answers, as given by platform_ascendc::PlatformAscendC. */
#include "core/chip/chip.h"

#include "core/base/arithmetic.h"
#include "core/base/name.h"

const char *chip_source_name(ChipSource source)
{
    static const char *const names[] = {
        [CHIP_BUNDLED] = "bundled", [CHIP_FROM_CANN] = "cann", [CHIP_UPLOADED] = "uploaded"};
    return names[source];
}

const char *chip_family_name(const Chip *chip)
{
    if (chip->family->name) {
        return chip->family->name;
    }
    return chip->family_name[0] ? chip->family_name : NULL;
}

uint64_t chip_core_num(const Chip *chip)
{
    return chip->split ? chip->vector_cores : chip->ai_cores;
}

static uint64_t or_zero(uint64_t count)
{
    return count == UNSTATED ? 0 : count;
}

Chip chip_with_cores(const Chip *chip, uint64_t cores)
{
    Chip edited = *chip;
    *(chip->split ? &edited.vector_cores : &edited.ai_cores) = cores;
    return edited;
}

uint64_t chip_core_num_aic(const Chip *chip)
{
    return or_zero(chip->split ? chip->cube_cores : chip->ai_cores);
}

uint64_t chip_core_num_vector(const Chip *chip)
{
    return chip->family->has_extra_vector_cores ? or_zero(chip->vector_cores) : 0;
}

uint64_t chip_usable_ub(const Chip *chip)
{
    return excess(chip->ub, chip->family->api_reserve);
}

uint64_t chip_usable_l1(const Chip *chip)
{
    return chip->l1 == UNSTATED ? UNSTATED : excess(chip->l1, chip->family->api_reserve);
}

uint64_t chip_usable_ub_with_select(const Chip *chip)
{
    /* Both reserves lie at the top of UB, so they do not add up. */
    return smaller(chip_usable_ub(chip), excess(chip->ub, chip->family->select_reserve));
}

uint64_t chip_tsch_block_dim(const Chip *chip, uint64_t slices)
{
    uint64_t aic = chip_core_num_aic(chip), aiv = chip_core_num(chip);
    if (aic == 0 || aic > aiv) {
        return slices;
    }
    uint64_t ratio = aiv / aic, blocks = divide_up(slices, ratio);
    return ratio == 2 && blocks > aic ? 0 : blocks;
}

const char *chip_name_hint(const Chip *chip)
{
    if (chip->hides) {
        return translate(
            "An uploaded file stands in for this chip, for everyone on this server, so "
            "its figures may not be the real ones. Deleting the upload restores them.");
    }
    if (name_equal(chip->name, "Ascend910B") && chip->family->generation == GENERATION_910) {
        return translate(
            "The chip Ascend910B is a first-generation 910, without DataCopyPad. The A2 chips "
            "Ascend910B1 to Ascend910B4 are other chips: choose one of those if you have an A2.");
    }
    return NULL;
}
