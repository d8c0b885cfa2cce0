/* Storing a profile's runs, all or none, with a digest of each thing that they were made from.
 * A digest lasts as long as its run. */
#pragma once

#include "core/base/text.h"
#include "core/chip/chip.h"
#include "history/store/runs.h"

/* What a profile showed of the chip that it ran on. A number is 0 if it is unknown. */
typedef struct {
    char chip[CHIP_NAME_SIZE]; /* the one that the user named */
    bool split, coupled;       /* neither, if that is unknown */
    bool has_bfloat16;
    uint64_t least_cores, exact_cores, clock_mhz;
} ChipSigns;

/* The run that was made from this, under today's digest or that of release 0.1, or 0. */
bool store_find_import(Store *store, uint64_t digest, uint64_t released_digest, uint64_t *run_id,
                       Error *error);

/* Between these two no other thread can write, and this one calls only the functions below.
 * store_end_import commits if `ok`, and returns whether it did. */
bool store_begin_import(Store *store, Error *error);
bool store_end_import(Store *store, bool ok, Error *error);

bool store_import_run(Store *store, const Run *run, uint64_t *id, Error *error);
bool store_import_point(Store *store, uint64_t run_id, const Point *point, Error *error);

/* Marks the runs from `import_id` on, which is the first that this import added. */
bool store_import_mark(Store *store, uint64_t import_id, const ChipSigns *signs, Error *error);

/* ERROR_CONFLICT if another import has stored it since store_find_import. */
bool store_import_digest(Store *store, uint64_t digest, uint64_t run_id, Error *error);

/* Gives the cores' times to a run's point, unless it has some. */
bool store_import_core_times(Store *store, uint64_t run_id, uint64_t block_dim,
                             const DeviceMeasurement *times, bool *added, Error *error);

/* Each adds the ids of an import's runs to `ids`, an array of uint64_t, and the second removes
 * those runs. Both give ERROR_NOT_FOUND if none is left. They are not part of a running import. */
bool store_list_import(Store *store, uint64_t import_id, Text *ids, Error *error);
bool store_undo_import(Store *store, uint64_t import_id, Text *ids, Error *error);

/* Leaves `signs` as it is if there is no such import. */
bool store_read_signs(Store *store, uint64_t import_id, ChipSigns *signs, Error *error);
