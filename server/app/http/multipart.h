/* A multipart/form-data body, taken apart as it arrives. Private to this layer.
 *
 * Call multipart_open, multipart_feed for each piece, multipart_finish, and in any case
 * multipart_free. Each part goes straight into a buffer of its own, so the body is never held whole
 * beside them. */
#pragma once

#include <microhttpd.h>

#include "app/http/http.h"

enum {
    MAX_FORM_PARTS = 256,
    MAX_FOLDER_PARTS = 4096,
};

/* Zeroed, it has no parts and may be freed. It must not move while it is open. */
typedef struct {
    struct MHD_PostProcessor *parser; /* NULL unless open */
    Spool *spool;                     /* takes the parts' contents, unless it is NULL */
    HttpPart *parts;
    size_t count;
    size_t capacity;     /* the most parts; set it before multipart_open */
    uint64_t bytes_left; /* at most, by the declared size */
    bool refused;        /* a part was refused, for the reason in `refusal` */
    Error refusal;
} Multipart;

/* Whether a Content-Type header announces a form. */
bool multipart_announced(const char *content_type);

bool multipart_open(Multipart *multipart, struct MHD_Connection *connection, uint64_t declared,
                    Spool *spool, Error *error);
bool multipart_feed(Multipart *multipart, const char *piece, size_t size, Error *error);

/* Refuses a body that was cut off. */
bool multipart_finish(Multipart *multipart, Error *error);

void multipart_free(Multipart *multipart);
