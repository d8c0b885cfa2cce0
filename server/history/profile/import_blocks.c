/* From PipeUtilization.csv to the time of each core. */
#include <math.h>
#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "history/profile/import_state.h"
#include "history/runs/statistics.h"

typedef struct {
    Import *import;
    Capture *capture;
    uint64_t block_count;
    bool on_cube;
    double us[MAX_BLOCK_DIM];
} Blocks;

static bool take_block(void *context, const MsprofRow *row, Error *error)
{
    Blocks *blocks = context;
    const char *skipped = row->flaw ? row->flaw : blocks->capture->skipped;
    blocks->import->report->rows_read++;
    if (row->block >= MAX_BLOCK_DIM) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "block_id is %ju, and a launch has at most %d blocks. Send the original file.",
                    row->block, MAX_BLOCK_DIM);
    }
    blocks->block_count = larger(blocks->block_count, row->block + 1);
    if (skipped) {
        import_skip(blocks->import, skipped, 1, "");
        return true;
    }
    /* The cores of one block work side by side, so it lasts as long as the slowest. */
    blocks->us[row->block] = fmax(blocks->us[row->block], row->us);
    blocks->on_cube |= row->on_cube;
    blocks->capture->block_rows++;
    return true;
}

static bool sum_cores(const Blocks *blocks, Error *error)
{
    Capture *capture = blocks->capture;
    const Chip *chip = blocks->import->request->chip;
    if (capture->block_rows == 0) {
        return true;
    }
    if (capture->block_dim && capture->block_dim != blocks->block_count) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "It has %ju blocks, and its OpBasicInfo.csv has BLOCK_DIM %ju. Send whole "
                    "files from one capture; those of several are paired in the order sent.",
                    blocks->block_count, capture->block_dim);
    }
    uint64_t cores = blocks->on_cube ? larger(chip_core_num_aic(chip), 1) : chip_core_num(chip);
    DeviceMeasurement *times = &capture->times;
    times->core_utilization = measured_utilization(blocks->us, blocks->block_count, cores);
    times->core_count = smaller(smaller(cores, blocks->block_count), MAX_TIMED_BLOCKS);
    for (uint64_t block = 0; block < blocks->block_count; block++) {
        if (block % cores < times->core_count) {
            times->core_us[block % cores] += (float)blocks->us[block];
        }
    }
    return true;
}

bool import_read_blocks(Import *import, const MsprofFile *file, Capture *capture, Error *error)
{
    if (capture->launches != 1) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "Its OpBasicInfo.csv has %ju launches, so it is ambiguous which one these "
                    "blocks belong to. Send one pair of files for each launch.",
                    capture->launches);
    }
    Blocks *blocks = calloc(1, sizeof *blocks);
    if (!blocks) {
        return FAIL_NO_MEMORY(error);
    }
    blocks->import = import;
    blocks->capture = capture;
    bool ok = msprof_read(file, take_block, blocks, error) && sum_cores(blocks, error);
    free(blocks);
    return ok;
}
