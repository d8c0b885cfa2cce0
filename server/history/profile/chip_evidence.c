#include "history/profile/chip_evidence.h"

#include <math.h>
#include <string.h>

#include "core/base/arithmetic.h"

enum {
    CLOCK_STEP_MHZ = 10,
    ENOUGH_KERNELS = 8, /* fewer may all be too small to fill the chip */
};

static void tally_add(Tally *tally, double value)
{
    tally->total++;
    tally->counts[(size_t)fmin(round(value), TALLY_SIZE - 1)]++;
}

/* The largest value that more than `share` of all reach, or 0 if there are none. */
static uint64_t tally_reached_by(const Tally *tally, double share)
{
    uint64_t value = TALLY_SIZE, reaching = 0;
    while (value > 0 && (double)reaching <= share * (double)tally->total) {
        reaching += tally->counts[--value];
    }
    return value;
}

void evidence_add(ChipEvidence *evidence, const MsprofRow *launch, const ProfiledKernel *kernel,
                  bool is_first)
{
    if (launch->layout > evidence->layout) {
        evidence->layout = launch->layout;
    }
    if (launch->clock_mhz > 0) {
        tally_add(&evidence->clocks, launch->clock_mhz / CLOCK_STEP_MHZ);
    }
    /* The row's own types, since the kernel's may be the user's guess. */
    evidence->has_bfloat16 |=
        kernel && launch->input_types && strcasestr(launch->input_types, "BF16");
    if (kernel && kernel->origin == ORIGIN_BUILT_IN && launch->block_dim > 1) {
        tally_add(&evidence->block_dims, (double)launch->block_dim);
        evidence->kernel_count += is_first;
    }
}

/* A few of CANN's kernels do launch more blocks than there are cores. */
ChipSigns evidence_sum_up(const ChipEvidence *evidence, const Chip *named)
{
    uint64_t usual = tally_reached_by(&evidence->block_dims, 0.25);
    bool is_ceiling = evidence->kernel_count >= ENOUGH_KERNELS &&
                      usual == tally_reached_by(&evidence->block_dims, 0.05);
    ChipSigns signs = {
        .split = evidence->layout == LAYOUT_SPLIT,
        .coupled = evidence->layout == LAYOUT_COUPLED,
        .has_bfloat16 = evidence->has_bfloat16,
        .least_cores = usual,
        .exact_cores = is_ceiling ? usual : 0,
        .clock_mhz = tally_reached_by(&evidence->clocks, 0.5) * CLOCK_STEP_MHZ,
    };
    memcpy(signs.chip, named->name, sizeof signs.chip);
    return signs;
}

/* Returns whether the chip fits. If it does not, `doubt` says why. */
typedef bool Test(const ChipSigns *signs, const Chip *chip, Doubt *doubt);

static bool fits_layout(const ChipSigns *signs, const Chip *chip, Doubt *doubt)
{
    if (signs->split && !chip->split) {
        message_format(doubt->message, MESSAGE_SIZE,
                       "The profile is from a chip with separate Cube and Vector cores, and %s is "
                       "not one.",
                       chip->name);
        return false;
    }
    message_format(doubt->message, MESSAGE_SIZE,
                   "The profile is from a chip with coupled AI Cores, and %s is not one.",
                   chip->name);
    /* A 310B's one Cube core and one Vector core may be profiled as one. */
    return !signs->coupled || !chip->split || chip_core_num(chip) == 1;
}

static bool fits_types(const ChipSigns *signs, const Chip *chip, Doubt *doubt)
{
    message_format(doubt->message, MESSAGE_SIZE,
                   "The profile has bfloat16 kernels, which %s cannot run.", chip->name);
    return !signs->has_bfloat16 || chip->family->has_bfloat16 || !chip->family->name;
}

static uint64_t all_cores(const Chip *chip)
{
    return chip_core_num(chip) + chip_core_num_vector(chip);
}

static bool has_enough_cores(const ChipSigns *signs, const Chip *chip, Doubt *doubt)
{
    message_format(doubt->message, MESSAGE_SIZE,
                   "CANN's kernels in the profile use %ju cores, but %s has only %ju.",
                   signs->least_cores, chip->name, chip_core_num(chip));
    return signs->least_cores <= all_cores(chip);
}

static bool has_no_spare_cores(const ChipSigns *signs, const Chip *chip, Doubt *doubt)
{
    message_format(doubt->message, MESSAGE_SIZE,
                   "CANN's kernels in the profile stop at %ju cores, but %s has %ju.",
                   signs->exact_cores, chip->name, chip_core_num(chip));
    return signs->exact_cores == 0 || chip_core_num(chip) <= signs->exact_cores;
}

/* Some devices run a tenth faster than their chip's file says. So a small difference counts only
 * where the number of cores has narrowed the choice. */
static bool fits_clock(const ChipSigns *signs, const Chip *chip, Doubt *doubt)
{
    double tolerance = signs->exact_cores ? 0.01 : 0.15;
    message_format(doubt->message, MESSAGE_SIZE,
                   "The profile's clock is about %ju MHz, but %s runs at %ju MHz.",
                   signs->clock_mhz, chip->name, chip->frequency_mhz);
    return signs->clock_mhz == 0 || chip->frequency_mhz == UNSTATED ||
           fabs((double)signs->clock_mhz / (double)chip->frequency_mhz - 1) <= tolerance;
}

/* A weak test counts only if some chip passes it and the tests before it. */
static const struct {
    const char *code;
    Test *passes;
    bool is_weak;
} tests[MAX_DOUBTS] = {
    {"core_layout", fits_layout, false},
    {"data_type", fits_types, false},
    {"too_few_cores", has_enough_cores, false},
    {"too_many_cores", has_no_spare_cores, true},
    {"clock", fits_clock, true},
};

/* Moves the chips that pass to the front, and counts them. If none does, nothing moves. */
static size_t keep_passing(Test *passes, const ChipSigns *signs, Chip *chips, size_t count)
{
    size_t kept = 0;
    Doubt ignored;
    for (size_t i = 0; i < count; i++) {
        if (passes(signs, &chips[i], &ignored)) {
            chips[kept++] = chips[i];
        }
    }
    return kept;
}

void judge_chips(const ChipSigns *signs, const Chip *named, Chip *chips, size_t *chip_count,
                 Doubts *doubts)
{
    doubts->count = 0;
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        size_t kept = keep_passing(tests[i].passes, signs, chips, *chip_count);
        if (kept > 0 || !tests[i].is_weak) {
            *chip_count = kept;
            Doubt *doubt = &doubts->items[doubts->count];
            doubt->code = tests[i].code;
            doubts->count += !tests[i].passes(signs, named, doubt);
        }
    }
}
