/* One chip: the figures of its CANN platform file, and the platform API's answers about it.
 * A Chip owns nothing, so it is copied freely.
 *
 * As in CANN, a key belongs to its section, the first of two equal keys wins, and an empty value
 * is absent. A chip is split if core_type_list is exactly "CubeCore,VectorCore", and otherwise
 * coupled. */
#pragma once

#include <stddef.h>

#include "core/base/error.h"
#include "core/chip/family.h"

enum {
    CHIP_NAME_SIZE = 64,
    MAX_CHIP_FILE = 1 << 20
};

/* A figure that the file does not state. */
#define UNSTATED UINT64_MAX

/* Of two chips with one name, the later source hides the earlier. */
typedef enum {
    CHIP_BUNDLED,
    CHIP_FROM_CANN,
    CHIP_UPLOADED,
} ChipSource;

typedef struct {
    char name[CHIP_NAME_SIZE];
    /* SoC_version, Short_SoC_version and NpuArch, as in the file. Each may be empty. */
    char soc_name[CHIP_NAME_SIZE], family_name[CHIP_NAME_SIZE], architecture[CHIP_NAME_SIZE];
    const Family *family;
    ChipSource source;
    bool hides; /* it is an upload, in place of a bundled chip or one of CANN's */
    bool split; /* Cube and Vector cores are separate */
    uint64_t ai_cores, cube_cores, vector_cores;
    uint64_t frequency_mhz;
    uint64_t ub, l1, l0a, l0b, l0c, l2, hbm; /* bytes */
    double l2_rate, hbm_rate;                /* bytes per cycle; NaN if unstated */
} Chip;

/* Reads a platform file in any encoding that editors save. With a NULL `name` the chip takes the
 * file's SoC_version. An error gives the line where there is one. */
bool chip_parse(const char *bytes, size_t size, const char *name, ChipSource source, Chip *chip,
                Error *error);

const char *chip_source_name(ChipSource source);

/* The family's present name, or what the file calls an unknown one; NULL if it names none. */
const char *chip_family_name(const Chip *chip);

/* GetCoreNum, which is also GetCoreNumAiv: the cores that a vector kernel runs on. At least 1. */
uint64_t chip_core_num(const Chip *chip);
uint64_t chip_core_num_aic(const Chip *chip);
uint64_t chip_core_num_vector(const Chip *chip);

/* The chip that an edited file would give, in which GetCoreNum answers `cores`. */
Chip chip_with_cores(const Chip *chip, uint64_t cores);

/* GetCoreMemSize for UB and L1. */
uint64_t chip_usable_ub(const Chip *chip);
uint64_t chip_usable_l1(const Chip *chip);

/* The UB that is left to a kernel which calls Select. */
uint64_t chip_usable_ub_with_select(const Chip *chip);

/* CalcTschBlockDim(slices, GetCoreNumAic(), GetCoreNumAiv()): 0 where CANN reports an error. */
uint64_t chip_tsch_block_dim(const Chip *chip, uint64_t slices);

/* A translated warning if the chip is easily mistaken for another, or else NULL. */
const char *chip_name_hint(const Chip *chip);
