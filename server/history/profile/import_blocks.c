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
    uint32_t rows[MAX_BLOCK_DIM]; /* a block has one for each of its cores */
    bool timed[MAX_BLOCK_DIM];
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
    if (row->numbered) {
        blocks->block_count = larger(blocks->block_count, row->block + 1);
        blocks->rows[row->block]++;
        blocks->timed[row->block] |= row->us >= 0;
    }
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

/* A block without a row would count as a core that did no work. */
static bool check_whole(const Blocks *blocks, Error *error)
{
    const Capture *capture = blocks->capture;
    if (capture->skipped || (capture->block_rows == 0 && blocks->block_count > 0)) {
        return true;
    }
    if (capture->block_dim && capture->block_dim != blocks->block_count) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "It has %ju blocks, and its OpBasicInfo.csv has BLOCK_DIM %ju. Send whole "
                    "files from one capture; those of several are paired in the order sent.",
                    blocks->block_count, capture->block_dim);
    }
    uint64_t most_rows = 0;
    for (uint64_t block = 0; block < blocks->block_count; block++) {
        most_rows = larger(most_rows, blocks->rows[block]);
    }
    for (uint64_t block = 0; block < blocks->block_count; block++) {
        if (!blocks->timed[block] || blocks->rows[block] < most_rows) {
            return FAIL(error, ERROR_INVALID, NULL,
                        "A row or a time is missing for block_id %ju. Send the whole file, as the "
                        "profiler wrote it.",
                        block);
        }
    }
    return true;
}

static void sum_cores(const Blocks *blocks)
{
    Capture *capture = blocks->capture;
    const Chip *chip = blocks->import->request->chip;
    if (capture->block_rows == 0) {
        return;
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
}

static bool skip_launch_total(void *import, const MsprofRow *row, Error *error)
{
    (void)row, (void)error;
    ((Import *)import)->report->rows_read++;
    import_skip(import, TRANSLATABLE("the file has no block_id, so it gives no time for each core"),
                1, "");
    return true;
}

bool import_read_blocks(Import *import, const MsprofFile *file, Capture *capture, Error *error)
{
    /* On a 310P the profiler reports the whole launch, and not its blocks. */
    if (!file->has_block_ids) {
        return msprof_read(file, skip_launch_total, import, error);
    }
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
    bool ok = msprof_read(file, take_block, blocks, error) && check_whole(blocks, error);
    if (ok) {
        sum_cores(blocks);
    }
    free(blocks);
    return ok;
}
