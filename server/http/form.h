/* A multipart/form-data body, taken apart as it arrives. Private to this layer.
 *
 * Call form_open, form_feed for each piece, form_finish, and in any case form_free. Each part goes
 * straight into a buffer of its own, so the body is never held whole beside them. */
#pragma once

#include <microhttpd.h>

#include "http/http.h"

enum {
    MAX_FORM_PARTS = 256
};

/* Zeroed, it has no parts and may be freed. It must not move while it is open. */
typedef struct {
    struct MHD_PostProcessor *parser; /* NULL unless open */
    Spool *spool;                     /* takes the parts' contents, unless it is NULL */
    HttpPart *parts;
    size_t count;
    uint64_t to_come; /* at most, by the declared size */
    bool refused;     /* a part was, for the reason in `refusal` */
    Error refusal;
} Form;

/* Whether a Content-Type header announces a form. */
bool form_announced(const char *content_type);

bool form_open(Form *form, struct MHD_Connection *connection, uint64_t declared, Spool *spool,
               Error *error);
bool form_feed(Form *form, const char *piece, size_t size, Error *error);

/* Refuses a body that was cut off. */
bool form_finish(Form *form, Error *error);

void form_free(Form *form);
