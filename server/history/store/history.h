/* Finding, editing and removing stored runs. A page costs the same however many runs there are. */
#pragma once

#include "history/store/runs.h"

enum {
    SEARCH_WINDOW = 1000 /* runs that one page of a text search looks at */
};

/* Each string is what runs must have, spelt as it is stored, or NULL for any. */
typedef struct {
    const char *kind, *status, *label, *chip, *op, *dtype, *shape;
    const char *since, *until; /* both ends count */
    const char *search;        /* part of the label or the note; ASCII case does not count */
    uint64_t operator_id; /* unless it is 0, this operator's runs of `kind`, and nothing else */
    uint64_t before;      /* only ids below this one; 0 starts from the newest */
    uint64_t limit;       /* at least 1 */

    /* If this is set, a run with a value that this version does not know is not an error. Its id is
     * added to this array of uint64_t, and it is not visited. */
    Text *unreadable;
} RunQuery;

/* Visits a page of runs, newest first. `next` gets the next page's `before`, or 0 at the end. Only
 * with `search` can a page be short, or even empty, before the end. */
bool store_list_runs(Store *store, const RunQuery *query, RunVisitor *visit, void *context,
                     uint64_t *next, Error *error);

/* A change to a label or a note. */
typedef struct {
    const char *wanted;   /* NULL leaves the text as it is */
    const char *previous; /* what the user saw. NULL overwrites any text */
} TextEdit;

typedef struct {
    TextEdit label, note;
} RunEdit;

/* Both give ERROR_NOT_FOUND if there is no such run. An edit gives ERROR_CONFLICT, and changes
 * nothing, if it would overwrite a text that the user has not seen. */
bool store_edit_run(Store *store, uint64_t id, const RunEdit *edit, Error *error);
bool store_delete_run(Store *store, uint64_t id, Error *error);
