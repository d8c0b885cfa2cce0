#include "simulator/host/platform.h"

enum {
    MEBIBYTE = 1 << 20,
    UNKNOWN_SOC_VERSION = 99999,
    MEMORY_L1 = 3,
    MEMORY_L2,
    MEMORY_UB,
    MEMORY_HBM,
};

/* The source is platform_ascendc.cpp in cannmirror/asc-devkit at 0da921b9. */
static const struct {
    int soc_version;
    uint32_t architecture, library_workspace;
} GENERATIONS[] = {
    [GENERATION_910] = {0, 1001, 2 * MEBIBYTE},  [GENERATION_310P] = {2, 2002, 2 * MEBIBYTE},
    [GENERATION_310B] = {3, 3002, 2 * MEBIBYTE}, [GENERATION_A2] = {1, 2201, 16 * MEBIBYTE},
    [GENERATION_950] = {4, 3510, 16 * MEBIBYTE},
};
_Static_assert(sizeof GENERATIONS / sizeof *GENERATIONS == GENERATION_COUNT, "a row is missing");

static uint64_t stated(uint64_t size)
{
    return size == UNSTATED ? 0 : size;
}

static uint64_t whole_rate(double rate)
{
    return rate > 0 && rate < UINT32_MAX ? (uint64_t)rate : 0;
}

TsChip platform_answers(const Chip *chip)
{
    Generation generation = chip->family->generation;
    TsChip answers = {
        .name = chip->soc_name,
        .family_name = chip->family_name,
        .soc_version =
            chip->family->name ? GENERATIONS[generation].soc_version : UNKNOWN_SOC_VERSION,
        .architecture = GENERATIONS[generation].architecture,
        .library_workspace = GENERATIONS[generation].library_workspace,
        .cores = (uint32_t)chip_core_num(chip),
        .cube_cores = (uint32_t)stated(chip_core_num_aic(chip)),
        .extra_vector_cores = (uint32_t)stated(chip_core_num_vector(chip)),
        .bandwidth =
            {[MEMORY_L2] = whole_rate(chip->l2_rate), [MEMORY_HBM] = whole_rate(chip->hbm_rate)},
    };
    const uint64_t sizes[] = {chip->l0a, chip->l0b, chip->l0c, chip->l1,
                              chip->l2,  chip->ub,  chip->hbm};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        answers.memory[i] = answers.usable_memory[i] = stated(sizes[i]);
    }
    answers.usable_memory[MEMORY_L1] = stated(chip_usable_l1(chip));
    answers.usable_memory[MEMORY_UB] = chip_usable_ub(chip);
    return answers;
}
