#include "history/store/calibrations.h"

#include "history/store/sql.h"

#define COLUMNS                                                                                    \
    "chip, launch, core, memory, runs, points, before_median, before_ninetieth,"                   \
    " after_median, after_ninetieth, improves,"                                                    \
    " left_out_custom, left_out_unknown_origin, left_out_no_recipe, left_out_other"

bool store_put_calibration(Store *store, const StoredCalibration *calibration, Error *error)
{
    if (!transaction_begin(&store->writer, error)) {
        return false;
    }
    Statement upsert =
        statement_prepare(&store->writer, "REPLACE INTO calibrations (" COLUMNS ")"
                                          " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    bind_text(&upsert, calibration->chip);
    bind_real(&upsert, calibration->launch);
    bind_real(&upsert, calibration->core);
    bind_real(&upsert, calibration->memory);
    bind_uint(&upsert, calibration->runs);
    bind_uint(&upsert, calibration->points);
    bind_real(&upsert, calibration->before.median);
    bind_real(&upsert, calibration->before.ninetieth);
    bind_real(&upsert, calibration->after.median);
    bind_real(&upsert, calibration->after.ninetieth);
    bind_uint(&upsert, calibration->improves);
    bind_nulls(&upsert, !calibration->counted_left_out);
    for (size_t i = 0; i < LEFT_OUT_COUNT; i++) {
        bind_uint(&upsert, calibration->left_out[i]);
    }
    return transaction_end(&store->writer, statement_run(&upsert, NULL, error), error);
}

bool store_delete_calibration(Store *store, const char *chip, bool *found, Error *error)
{
    if (!transaction_begin(&store->writer, error)) {
        return false;
    }
    Statement removal =
        statement_prepare(&store->writer, "DELETE FROM calibrations WHERE chip = ?");
    bind_text(&removal, chip);
    return transaction_end(&store->writer, statement_run(&removal, found, error), error);
}

bool store_each_calibration(Store *store, const char *chip, CalibrationVisitor *visit,
                            void *context, Error *error)
{
    Connection *reader = reading_begin(store, error);
    if (!reader) {
        return false;
    }
    Statement select = statement_prepare(
        reader, "SELECT " COLUMNS ", left_out_other IS NOT NULL, created_at FROM calibrations"
                " WHERE ?1 IS NULL OR chip = ?1");
    bind_text(&select, chip);
    while (statement_next(&select)) {
        StoredCalibration calibration;
        calibration.chip = take_text(&select);
        calibration.launch = take_real(&select);
        calibration.core = take_real(&select);
        calibration.memory = take_real(&select);
        calibration.runs = take_uint(&select);
        calibration.points = take_uint(&select);
        calibration.before.median = take_real(&select);
        calibration.before.ninetieth = take_real(&select);
        calibration.after.median = take_real(&select);
        calibration.after.ninetieth = take_real(&select);
        calibration.improves = take_uint(&select);
        for (size_t i = 0; i < LEFT_OUT_COUNT; i++) {
            calibration.left_out[i] = take_uint(&select);
        }
        calibration.counted_left_out = take_uint(&select);
        calibration.created_at = take_text(&select);
        visit(context, &calibration);
    }
    return transaction_end(reader, statement_finish(&select, error), error);
}
