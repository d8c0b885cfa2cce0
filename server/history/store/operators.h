/* Uploaded operators. One does not change once it is stored. */
#pragma once

#include "history/store/store.h"
#include "simulator/project/project.h"

#define MAX_STORED_OPERATORS UINT64_C(1000)
#define MAX_STORED_OPERATOR_BYTES (256 * MIB) /* of all together */

typedef struct {
    uint64_t id, file_count, bytes;
    const char *name, *style, *created_at;
    const char *signature; /* JSON; NULL in a list */
    bool auto_sync;
} StoredOperator;

/* What it is given lives until it returns. */
typedef void OperatorVisitor(void *context, const StoredOperator *stored);

/* Fails with ERROR_FULL at either limit. */
bool store_add_operator(Store *store, const Project *project, const char *name,
                        const char *signature, uint64_t *id, Error *error);

/* The newest first. */
bool store_each_operator(Store *store, OperatorVisitor *visit, void *context, Error *error);

/* These fail with ERROR_NOT_FOUND if there is no such operator. */
bool store_visit_operator(Store *store, uint64_t id, OperatorVisitor *visit, void *context,
                          Error *error);
Project *store_load_project(Store *store, uint64_t id, Lease *lease, Error *error);
bool store_delete_operator(Store *store, uint64_t id, Error *error);
