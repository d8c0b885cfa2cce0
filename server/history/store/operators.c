#include "history/store/operators.h"

#include <stdlib.h>

#include "history/store/sql.h"

#define COLUMNS "id, name, style, auto_sync, file_count, bytes, created_at"

static const char *const styles[] = {
    [PROJECT_OPERATOR] = "operator", [PROJECT_LONE_KERNEL] = "lone_kernel"};

static bool check_found(bool found, uint64_t id, Error *error)
{
    return found || FAIL(error, ERROR_NOT_FOUND, "id",
                         "There is no operator %ju. {GET /operators} lists them.", id);
}

static bool check_room(Connection *writer, uint64_t bytes, Error *error)
{
    uint64_t count = 0, used = 0;
    Statement select = statement_prepare(writer, "SELECT count(*), sum(bytes) FROM operators");
    if (statement_next(&select)) {
        count = take_uint(&select);
        used = take_uint(&select);
    }
    return statement_finish(&select, error) &&
           ((count < MAX_STORED_OPERATORS && used + bytes <= MAX_STORED_OPERATOR_BYTES) ||
            FAIL(error, ERROR_FULL, NULL,
                 "A server keeps at most %ju operators, with %ju MiB in all. Delete some first.",
                 MAX_STORED_OPERATORS, MAX_STORED_OPERATOR_BYTES / MIB));
}

static bool insert_file(Connection *writer, uint64_t id, const ProjectFile *file, Error *error)
{
    Statement insert = statement_prepare(writer, "INSERT INTO operator_files VALUES (?, ?, ?)");
    bind_uint(&insert, id);
    bind_text(&insert, file->path);
    bind_blob(&insert, file->bytes, file->size);
    return statement_run(&insert, NULL, error);
}

bool store_add_operator(Store *store, const Project *project, const char *name,
                        const char *signature, uint64_t *id, Error *error)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < project->file_count; i++) {
        bytes += project->files[i].size;
    }
    Connection *writer = &store->writer;
    if (!transaction_begin(writer, error)) {
        return false;
    }
    if (!check_room(writer, bytes, error)) {
        return transaction_end(writer, false, error);
    }
    Statement insert = statement_prepare(
        writer, "INSERT INTO operators (name, style, auto_sync, file_count, bytes, signature)"
                " VALUES (?, ?, ?, ?, ?, ?)");
    bind_text(&insert, name);
    bind_text(&insert, styles[project->style]);
    bind_uint(&insert, project->auto_sync);
    bind_uint(&insert, project->file_count);
    bind_uint(&insert, bytes);
    bind_text(&insert, signature);
    bool ok = statement_run(&insert, NULL, error);
    *id = (uint64_t)sqlite3_last_insert_rowid(writer->database);
    for (size_t i = 0; ok && i < project->file_count; i++) {
        ok = insert_file(writer, *id, &project->files[i], error);
    }
    return transaction_end(writer, ok, error);
}

/* Finishes the statement. */
static bool visit_rows(Statement *select, OperatorVisitor *visit, void *context, bool *found,
                       Error *error)
{
    while (statement_next(select)) {
        StoredOperator stored;
        stored.id = take_uint(select);
        stored.name = take_text(select);
        stored.style = take_text(select);
        stored.auto_sync = take_uint(select);
        stored.file_count = take_uint(select);
        stored.bytes = take_uint(select);
        stored.created_at = take_text(select);
        stored.signature = take_text(select);
        visit(context, &stored);
        *found = true;
    }
    return statement_finish(select, error);
}

bool store_each_operator(Store *store, OperatorVisitor *visit, void *context, Error *error)
{
    Connection *reader = reading_begin(store, error);
    if (!reader) {
        return false;
    }
    Statement select =
        statement_prepare(reader, "SELECT " COLUMNS ", NULL FROM operators ORDER BY id DESC");
    return transaction_end(reader, visit_rows(&select, visit, context, &(bool){false}, error),
                           error);
}

static bool visit_one(Connection *reader, uint64_t id, OperatorVisitor *visit, void *context,
                      Error *error)
{
    bool found = false;
    Statement select =
        statement_prepare(reader, "SELECT " COLUMNS ", signature FROM operators WHERE id = ?");
    bind_uint(&select, id);
    return visit_rows(&select, visit, context, &found, error) && check_found(found, id, error);
}

bool store_visit_operator(Store *store, uint64_t id, OperatorVisitor *visit, void *context,
                          Error *error)
{
    Connection *reader = reading_begin(store, error);
    return reader && transaction_end(reader, visit_one(reader, id, visit, context, error), error);
}

typedef struct {
    Project project;
    uint64_t bytes;
    Text contents; /* each file's path, a NUL and its bytes */
} Draft;

static void start_draft(void *context, const StoredOperator *stored)
{
    Draft *draft = context;
    bool is_lone = strcmp(stored->style, styles[PROJECT_LONE_KERNEL]) == 0;
    draft->project = (Project){.style = is_lone ? PROJECT_LONE_KERNEL : PROJECT_OPERATOR,
                               .auto_sync = stored->auto_sync,
                               .file_count = stored->file_count};
    draft->bytes = stored->bytes;
}

static bool read_files(Connection *reader, uint64_t id, Draft *draft, Error *error)
{
    ProjectFile *files = draft->project.files = calloc(draft->project.file_count, sizeof *files);
    if (!files) {
        return FAIL_NO_MEMORY(error);
    }
    Statement select =
        statement_prepare(reader, "SELECT path, content FROM operator_files WHERE operator_id = ?");
    bind_uint(&select, id);
    size_t count = 0;
    for (; count < draft->project.file_count && statement_next(&select); count++) {
        const char *path = take_text(&select);
        const void *content = take_blob(&select, &files[count].size);
        text_append(&draft->contents, path, strlen(path) + 1);
        text_append(&draft->contents, content, files[count].size);
    }
    if (!statement_finish(&select, error) || (draft->contents.failed && !FAIL_NO_MEMORY(error))) {
        return false;
    }
    draft->project.file_count = count;
    const char *next = text_string(&draft->contents);
    for (size_t i = 0; i < count; i++) {
        files[i].path = next;
        files[i].bytes = next + strlen(next) + 1;
        next = files[i].bytes + files[i].size;
    }
    return true;
}

Project *store_load_project(Store *store, uint64_t id, Lease *lease, Error *error)
{
    Connection *reader = reading_begin(store, error);
    if (!reader) {
        return NULL;
    }
    Draft draft = {0};
    bool read = visit_one(reader, id, start_draft, &draft, error) &&
                lease_take(lease, draft.bytes, error) && read_files(reader, id, &draft, error);
    Project *project =
        transaction_end(reader, read, error) ? project_copy(&draft.project, lease, error) : NULL;
    free(draft.project.files);
    text_free(&draft.contents);
    return project;
}

bool store_delete_operator(Store *store, uint64_t id, Error *error)
{
    if (!transaction_begin(&store->writer, error)) {
        return false;
    }
    bool found = false;
    Statement removal = statement_prepare(&store->writer, "DELETE FROM operators WHERE id = ?");
    bind_uint(&removal, id);
    bool removed = statement_run(&removal, &found, error) && check_found(found, id, error);
    return transaction_end(&store->writer, removed, error);
}
