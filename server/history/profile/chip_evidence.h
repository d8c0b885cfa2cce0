/* A profile does not name its chip, but shows enough of it to doubt the one that the user named.
 *
 * - core_layout: it counts Cube and Vector cores apart and the chip does not, or the reverse.
 * - data_type: it has bfloat16 kernels, and the chip has no bfloat16.
 * - too_few_cores: more than a quarter of the launches of built-in kernels have more blocks than
 *   the chip has cores.
 * - too_many_cores: many built-in kernels stop at a smaller number of cores, which another known
 *   chip has.
 * - clock: its cycles and times give another clock, which another known chip has. */
#pragma once

#include "core/chip/chip.h"
#include "history/profile/import_kernel.h"
#include "history/store/import.h"

enum {
    TALLY_SIZE = 512,
    MAX_DOUBTS = 5,
};

/* How often each small number was seen. The last stands for all larger ones too. */
typedef struct {
    uint64_t total, counts[TALLY_SIZE];
} Tally;

/* Start from a zeroed one. */
typedef struct {
    CoreLayout layout;
    bool has_bfloat16;
    Tally clocks;
    /* Only of CANN's own kernels, which fit BLOCK_DIM to the chip. Users choose any. */
    Tally block_dims;
    size_t kernel_count;
} ChipEvidence;

/* `kernel` is NULL if the launch is skipped. `is_first` tells the first launch of a kernel. */
void evidence_add(ChipEvidence *evidence, const MsprofRow *launch, const ProfiledKernel *kernel,
                  bool is_first);

ChipSigns evidence_sum_up(const ChipEvidence *evidence, const Chip *named);

typedef struct {
    const char *code;
    char message[MESSAGE_SIZE];
} Doubt;

typedef struct {
    size_t count;
    Doubt items[MAX_DOUBTS];
} Doubts;

/* Finds what speaks against `named`, and narrows `chips` to those that fit the profile. */
void judge_chips(const ChipSigns *signs, const Chip *named, Chip *chips, size_t *chip_count,
                 Doubts *doubts);
