#include "app/http/body.h"

/* For a form's boundaries and fields, so that files of just the upload limit pass. */
#define FORM_ALLOWANCE (64 * KIB)

static bool spools(const Body *body)
{
    return body->route && body->route->spools;
}

static bool is_upload(const Body *body)
{
    return body->route && (body->route->spools || body->route->takes_folder);
}

static bool is_upload_form(const Body *body)
{
    return body->is_multipart && (body->route->takes_files || is_upload(body));
}

uint64_t body_limit(const Body *body)
{
    if (is_upload_form(body)) {
        return body->max_upload + FORM_ALLOWANCE;
    }
    if (is_upload(body)) {
        return body->max_upload;
    }
    return body->route ? body->route->max_body : 0;
}

static bool check_size(const Body *body, uint64_t size, Error *error)
{
    uint64_t limit = body_limit(body);
    if (size <= limit) {
        return true;
    }
    if (limit == 0 || !body->route) {
        return FAIL(error, ERROR_TOO_LARGE, NULL, "This route takes no body. Send none.");
    }
    if (is_upload_form(body) || is_upload(body)) {
        return FAIL(error, ERROR_TOO_LARGE, NULL,
                    "The upload has at least %ju bytes, and this server's limit is %ju. Send less, "
                    "or raise {--max-upload}.",
                    size, body->max_upload);
    }
    if (body->route->takes_files) {
        return FAIL(error, ERROR_TOO_LARGE, NULL,
                    "The body has at least %ju bytes, and this route's limit is %ju. Send less, or "
                    "send files in a form.",
                    size, limit);
    }
    return FAIL(error, ERROR_TOO_LARGE, NULL,
                "The body has at least %ju bytes, and this route's limit is %ju. Send less.", size,
                limit);
}

bool body_begin(Body *body, struct MHD_Connection *connection, uint64_t declared, Error *error)
{
    const char *type = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Content-Type");
    body->is_multipart =
        body->route && body->route->takes_form && type && multipart_announced(type);
    body->multipart.capacity =
        body->route && body->route->takes_folder ? MAX_FOLDER_PARTS : MAX_FORM_PARTS;
    return check_size(body, declared, error) &&
           (spools(body) || lease_check(body->lease, declared, error)) &&
           (!body->is_multipart || multipart_open(&body->multipart, connection, declared,
                                                  spools(body) ? &body->spool : NULL, error));
}

static bool store_piece(Body *body, const char *piece, size_t size, Error *error)
{
    if (body->is_multipart) {
        return multipart_feed(&body->multipart, piece, size, error);
    }
    if (spools(body)) {
        return spool_append(&body->spool, &body->spooled, piece, size, error);
    }
    text_append(&body->text, piece, size);
    return !body->text.failed || FAIL_NO_MEMORY(error);
}

/* Whatever has not gone to disk may be in memory: even a spooled form keeps its parts' names. */
bool body_keep(Body *body, const char *piece, size_t size, Error *error)
{
    return check_size(body, body->received, error) && store_piece(body, piece, size, error) &&
           lease_take(body->lease, excess(body->received - body->spool.size, body->lease->bytes),
                      error);
}

bool body_finish(Body *body, Error *error)
{
    return !body->is_multipart || multipart_finish(&body->multipart, error);
}

void body_free(Body *body)
{
    text_free(&body->text);
    multipart_free(&body->multipart);
    spool_free(&body->spool);
}
