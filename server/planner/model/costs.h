/* The time model's constants, from configs/model.ini. `./dev fit` writes that file.
 *
 * Global memory's rate is given per MiB of L2, because the parts with less L2 have slower memory
 * in about that proportion. */
#pragma once

#include <stddef.h>

#include "core/base/text.h"
#include "core/chip/chip.h"

/* Factors on the three parts of an estimate, from one chip's own runs. Zeroed, it changes nothing.
 */
typedef struct {
    bool active;
    double launch, core, memory;
} Calibration;

/* The constants of one kind of AI Core. Cycles are at the chip's cube_freq. */
typedef struct {
    double launch_us;           /* to start a kernel of no blocks */
    double warm_block_us;       /* to start a block whose code and data are in L2 */
    double cold_block_us;       /* to start a block whose code and data are not in L2 */
    double copy_cycles;         /* to set up one DataCopy */
    double warm_in_rate;        /* bytes per cycle into one core's UB, from L2 */
    double cold_in_rate;        /* bytes per cycle into UB, from global memory */
    double out_rate;            /* bytes per cycle out of UB */
    double repeat_cycles;       /* for the vector unit's 256 B */
    double scalar_cycles;       /* for one element on the scalar unit */
    double row_cycles;          /* to broadcast along one row */
    double memory_gbps;         /* global memory's rate, per MiB of the chip's L2 */
    double half_rate_cores;     /* how many cores reach half of that rate */
    double l2_gbps;             /* L2's rate, for all cores together */
    double l2_share;            /* the share of L2 that one kernel's tensors can keep */
    double overlap;             /* the p of the p-norm that joins core time and memory time */
    double low, high;           /* measured over estimated time, at the band's ends */
    double low_rows, high_rows; /* the same for a broadcast by rows */
    Calibration calibration;
} Costs;

#define CALIBRATED(costs, part) ((costs)->calibration.active ? (costs)->calibration.part : 1)

typedef struct {
    const char *name;
    size_t offset;
} CostKey;

/* The keys that are fitted come first, and then those of the band. */
enum {
    FITTED_COSTS = 15,
    COST_COUNT = 19
};
extern const CostKey cost_keys[COST_COUNT];

static inline double *cost_at(Costs *costs, size_t index)
{
    return (double *)((char *)costs + cost_keys[index].offset);
}

/* The kinds of AI Core that have been measured. */
typedef enum {
    CORE_A2,
    CORE_910,
    CORE_950,
    CORE_310B,
    CORE_KIND_COUNT,
} CoreKind;

typedef struct {
    Costs costs[CORE_KIND_COUNT];
} Model;

bool model_load(Model *model, Error *error);

/* Appends one section of configs/model.ini. */
void costs_print(CoreKind kind, Costs costs, Text *out);

const char *core_kind_name(CoreKind kind);

/* The kind whose constants a chip is estimated with: its own, or else the nearest. */
CoreKind core_kind_of(const Chip *chip);
bool core_is_borrowed(const Chip *chip);

/* Whether a chip of the same family was measured. */
bool family_was_measured(const Chip *chip);

/* Whether only small tensors were measured on its kind of core. */
bool core_is_thinly_measured(const Chip *chip);

/* The band is wider for a chip whose core is borrowed or thinly measured. */
Costs model_costs(const Model *model, const Chip *chip);
