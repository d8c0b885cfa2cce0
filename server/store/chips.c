#include "store/chips.h"

#include "store/sql.h"

bool store_put_chip(Store *store, const char *name, const char *bytes, size_t size, bool replace,
                    Error *error)
{
    if (!transaction_begin(&store->writer, error)) {
        return false;
    }
    Statement upsert = statement_prepare(
        &store->writer, "INSERT INTO chips (name, file) VALUES (?, ?) ON CONFLICT (name)"
                        " DO UPDATE SET file = excluded.file, uploaded_at = excluded.uploaded_at"
                        " WHERE ? OR file = excluded.file");
    bind_text(&upsert, name);
    bind_blob(&upsert, bytes, size);
    bind_uint(&upsert, replace);
    bool changed = false;
    if (!transaction_end(&store->writer, statement_run(&upsert, &changed, error), error)) {
        return false;
    }
    return changed || FAIL(error, ERROR_CONFLICT, "name",
                           "A different file was uploaded as \"%s\" before. Add replace=1 to "
                           "replace it, or choose another name.",
                           name);
}

bool store_delete_chip(Store *store, const char *name, Error *error)
{
    if (!transaction_begin(&store->writer, error)) {
        return false;
    }
    Statement removal = statement_prepare(&store->writer, "DELETE FROM chips WHERE name = ?");
    bind_text(&removal, name);
    bool changed = false;
    if (!transaction_end(&store->writer, statement_run(&removal, &changed, error), error)) {
        return false;
    }
    return changed || FAIL(error, ERROR_NOT_FOUND, "name",
                           "No chip was uploaded as \"%.64s\". GET /chips lists them.", name);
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
