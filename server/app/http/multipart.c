#include "app/http/multipart.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    PARSER_BUFFER = 32 * 1024,
    LARGE_PART = 2 << 20,
};

bool multipart_announced(const char *content_type)
{
    static const char type[] = MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA;
    return strncasecmp(content_type, type, strlen(type)) == 0 && strstr(content_type, "boundary=");
}

static bool is_just_begun(const HttpPart *part, const char *name, const char *filename)
{
    return part->content.length == 0 && part->spooled.size == 0 && strcmp(part->name, name) == 0 &&
           strcmp(part->filename, filename) == 0;
}

static bool begin_part(Multipart *multipart, const char *name, const char *filename, Error *error)
{
    if (!name) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "Part %zu of the form has no name. Give it one in double quotes, as in "
                    "Content-Disposition: form-data; name=\"x1\".",
                    multipart->count + 1);
    }
    /* When a part's first bytes are slow to come, the parser reports its start twice. */
    if (multipart->count > 0 &&
        is_just_begun(&multipart->parts[multipart->count - 1], name, filename)) {
        return true;
    }
    if (multipart->count == multipart->capacity) {
        return FAIL(error, ERROR_TOO_LARGE, NULL, "The form has more than %d parts. Send fewer.",
                    (int)multipart->capacity);
    }
    if (multipart->count > 0) {
        text_trim(&multipart->parts[multipart->count - 1].content);
    }
    HttpPart *part = &multipart->parts[multipart->count++];
    *part = (HttpPart){.name = strdup(name), .filename = strdup(filename)};
    return (part->name && part->filename) || FAIL_NO_MEMORY(error);
}

static bool extend_part(Multipart *multipart, const char *data, size_t size, Error *error)
{
    HttpPart *part = &multipart->parts[multipart->count - 1];
    if (multipart->spool) {
        return spool_append(multipart->spool, &part->spooled, data, size, error);
    }
    if (part->content.length < LARGE_PART && part->content.length + size >= LARGE_PART) {
        text_expect(&part->content, multipart->bytes_left);
    }
    text_append(&part->content, data, size);
    multipart->bytes_left = excess(multipart->bytes_left, size);
    return !part->content.failed || FAIL_NO_MEMORY(error);
}

static bool check_unencoded(const char *name, const char *encoding, Error *error)
{
    return !encoding || strcasecmp(encoding, "binary") == 0 || strcasecmp(encoding, "8bit") == 0 ||
           strcasecmp(encoding, "7bit") == 0 ||
           FAIL(error, ERROR_INVALID, name,
                "A part of the form is encoded as %.40s. Send its bytes as they are.", encoding);
}

static enum MHD_Result receive(void *context, enum MHD_ValueKind kind, const char *name,
                               const char *filename, const char *content_type, const char *encoding,
                               const char *data, uint64_t offset, size_t size)
{
    (void)kind, (void)content_type;
    Multipart *multipart = context;
    Error *error = &multipart->refusal;
    bool begun = offset > 0 || (begin_part(multipart, name, filename ? filename : "", error) &&
                                check_unencoded(name, encoding, error));
    multipart->refused = !begun || !extend_part(multipart, data, size, error);
    return multipart->refused ? MHD_NO : MHD_YES;
}

static bool refuse_malformed(Error *error)
{
    return FAIL(error, ERROR_INVALID, NULL,
                "The multipart form is cut off, or its boundary is not the one in Content-Type. "
                "Send it again, and let the client write that header, as curl -F does.");
}

bool multipart_open(Multipart *multipart, struct MHD_Connection *connection, uint64_t declared,
                    Spool *spool, Error *error)
{
    multipart->spool = spool;
    multipart->bytes_left = declared;
    multipart->parts = calloc(multipart->capacity, sizeof *multipart->parts);
    if (!multipart->parts) {
        return FAIL_NO_MEMORY(error);
    }
    multipart->parser = MHD_create_post_processor(connection, PARSER_BUFFER, receive, multipart);
    return multipart->parser || refuse_malformed(error);
}

bool multipart_feed(Multipart *multipart, const char *piece, size_t size, Error *error)
{
    bool parsed = MHD_post_process(multipart->parser, piece, size) == MHD_YES;
    if (multipart->refused) {
        *error = multipart->refusal;
        return false;
    }
    return parsed || refuse_malformed(error);
}

/* Only this result tells whether the closing boundary came. */
static bool close_parser(Multipart *multipart)
{
    bool whole = !multipart->parser || MHD_destroy_post_processor(multipart->parser) == MHD_YES;
    multipart->parser = NULL;
    return whole;
}

bool multipart_finish(Multipart *multipart, Error *error)
{
    /* A body in which the boundary never occurs counts as whole too, but yields no part. */
    return (close_parser(multipart) && multipart->count > 0) || refuse_malformed(error);
}

void multipart_free(Multipart *multipart)
{
    close_parser(multipart);
    for (HttpPart *part = multipart->parts; multipart->count > 0; multipart->count--, part++) {
        free(part->name);
        free(part->filename);
        text_free(&part->content);
    }
    free(multipart->parts);
    multipart->parts = NULL;
}
