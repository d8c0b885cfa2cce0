#include "history/store/chips.h"

#include "history/store/sql.h"

static bool check_count(Connection *writer, Error *error)
{
    Statement select = statement_prepare(writer, "SELECT count(*) FROM chips");
    uint64_t count = statement_next(&select) ? take_uint(&select) : 0;
    return statement_finish(&select, error) &&
           (count <= MAX_UPLOADED_CHIPS ||
            FAIL(error, ERROR_CONFLICT, NULL,
                 "The server keeps at most %d uploaded chips. Delete one.", MAX_UPLOADED_CHIPS));
}

static bool drop_calibration(Connection *writer, const char *name, Error *error)
{
    Statement removal = statement_prepare(writer, "DELETE FROM calibrations WHERE chip = ?");
    bind_text(&removal, name);
    return statement_run(&removal, NULL, error);
}

bool store_put_chip(Store *store, const char *name, const char *bytes, size_t size, bool replace,
                    Error *error)
{
    Connection *writer = &store->writer;
    if (!transaction_begin(writer, error)) {
        return false;
    }
    Statement upsert = statement_prepare(
        writer, "INSERT INTO chips (name, file) VALUES (?, ?) ON CONFLICT (name)"
                " DO UPDATE SET file = excluded.file, uploaded_at = excluded.uploaded_at"
                " WHERE ? OR file = excluded.file");
    bind_text(&upsert, name);
    bind_blob(&upsert, bytes, size);
    bind_uint(&upsert, replace);
    bool changed = false;
    bool ok = statement_run(&upsert, &changed, error) &&
              (changed || FAIL(error, ERROR_CONFLICT, "name",
                               "A different file was uploaded as \"%s\" before. Use {replace=1} to "
                               "replace it, or choose another name.",
                               name)) &&
              check_count(writer, error) && drop_calibration(writer, name, error);
    return transaction_end(writer, ok, error);
}

bool store_delete_chip(Store *store, const char *name, Error *error)
{
    Connection *writer = &store->writer;
    if (!transaction_begin(writer, error)) {
        return false;
    }
    Statement removal = statement_prepare(writer, "DELETE FROM chips WHERE name = ?");
    bind_text(&removal, name);
    bool changed = false;
    bool ok =
        statement_run(&removal, &changed, error) &&
        (changed || FAIL(error, ERROR_NOT_FOUND, "name",
                         "No chip was uploaded as \"%.64s\". {GET /chips} lists them.", name)) &&
        drop_calibration(writer, name, error);
    return transaction_end(writer, ok, error);
}

bool store_each_chip(Store *store, ChipVisitor *visit, void *context, Error *error)
{
    Connection *reader = reading_begin(store, error);
    if (!reader) {
        return false;
    }
    Statement select = statement_prepare(reader, "SELECT name, file FROM chips ORDER BY name");
    while (statement_next(&select)) {
        const char *name = take_text(&select);
        size_t size = 0;
        const char *bytes = take_blob(&select, &size);
        visit(context, name, bytes ? bytes : "", size);
    }
    return transaction_end(reader, statement_finish(&select, error), error);
}
