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

static bool begin_part(Multipart *form, const char *name, const char *filename, Error *error)
{
    if (!name) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "Part %zu of the form has no name. Give it one in double quotes, as in "
                    "Content-Disposition: form-data; name=\"x1\".",
                    form->count + 1);
    }
    /* When a part's first bytes are slow to come, the parser reports its start twice. */
    if (form->count > 0 && is_just_begun(&form->parts[form->count - 1], name, filename)) {
        return true;
    }
    if (form->count == MAX_FORM_PARTS) {
        return FAIL(error, ERROR_TOO_LARGE, NULL, "The form has more than %d parts. Send fewer.",
                    MAX_FORM_PARTS);
    }
    if (form->count > 0) {
        text_trim(&form->parts[form->count - 1].content);
    }
    HttpPart *part = &form->parts[form->count++];
    *part = (HttpPart){.name = strdup(name), .filename = strdup(filename)};
    return (part->name && part->filename) || FAIL_NO_MEMORY(error);
}

static bool extend_part(Multipart *form, const char *data, size_t size, Error *error)
{
    HttpPart *part = &form->parts[form->count - 1];
    if (form->spool) {
        return spool_append(form->spool, &part->spooled, data, size, error);
    }
    if (part->content.length < LARGE_PART && part->content.length + size >= LARGE_PART) {
        text_expect(&part->content, form->to_come);
    }
    text_append(&part->content, data, size);
    form->to_come = excess(form->to_come, size);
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
    Multipart *form = context;
    Error *error = &form->refusal;
    bool begun = offset > 0 || (begin_part(form, name, filename ? filename : "", error) &&
                                check_unencoded(name, encoding, error));
    form->refused = !begun || !extend_part(form, data, size, error);
    return form->refused ? MHD_NO : MHD_YES;
}

static bool refuse_malformed(Error *error)
{
    return FAIL(error, ERROR_INVALID, NULL,
                "The multipart form is cut off, or its boundary is not the one in Content-Type. "
                "Send it again, and let the client write that header, as curl -F does.");
}

bool multipart_open(Multipart *form, struct MHD_Connection *connection, uint64_t declared,
                    Spool *spool, Error *error)
{
    form->spool = spool;
    form->to_come = declared;
    form->parts = calloc(MAX_FORM_PARTS, sizeof *form->parts);
    if (!form->parts) {
        return FAIL_NO_MEMORY(error);
    }
    form->parser = MHD_create_post_processor(connection, PARSER_BUFFER, receive, form);
    return form->parser || refuse_malformed(error);
}

bool multipart_feed(Multipart *form, const char *piece, size_t size, Error *error)
{
    bool parsed = MHD_post_process(form->parser, piece, size) == MHD_YES;
    if (form->refused) {
        *error = form->refusal;
        return false;
    }
    return parsed || refuse_malformed(error);
}

/* Only this result tells whether the closing boundary came. */
static bool close_parser(Multipart *form)
{
    bool whole = !form->parser || MHD_destroy_post_processor(form->parser) == MHD_YES;
    form->parser = NULL;
    return whole;
}

bool multipart_finish(Multipart *form, Error *error)
{
    /* A body in which the boundary never occurs counts as whole too, but yields no part. */
    return (close_parser(form) && form->count > 0) || refuse_malformed(error);
}

void multipart_free(Multipart *form)
{
    close_parser(form);
    for (HttpPart *part = form->parts; form->count > 0; form->count--, part++) {
        free(part->name);
        free(part->filename);
        text_free(&part->content);
    }
    free(form->parts);
    form->parts = NULL;
}
