/* A request's body, kept as its route wants it: as text, as a form, or on disk. Private to this
 * layer. */
#pragma once

#include "app/http/multipart.h"

/* Set the first three and zero the rest. It must not move once begun. */
typedef struct {
    const HttpRoute *route; /* without one, no body is taken */
    uint64_t max_upload;
    Lease *lease; /* grows with what is kept in memory */

    bool is_multipart; /* then the body goes to `multipart`, and otherwise to `text` */
    Multipart multipart;
    Text text;
    Spool spool; /* holds the body or the parts instead, if the route spools */
    SpoolSpan spooled;
    uint64_t received; /* the caller counts these bytes, the discarded ones included */
} Body;

/* Refuses at once a declared size that there is no room for. It reserves nothing, so that a client
 * cannot hold memory with headers alone. */
bool body_begin(Body *body, struct MHD_Connection *connection, uint64_t declared, Error *error);
bool body_keep(Body *body, const char *piece, size_t size, Error *error);
bool body_finish(Body *body, Error *error);

uint64_t body_limit(const Body *body);

/* Leaves the lease to its owner. */
void body_free(Body *body);
