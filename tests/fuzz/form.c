/* A multipart form, through libmicrohttpd's parser: the value of Content-Type on a line, and then
 * the body. The parser needs a connection, which is a pair of sockets inside this process. */
#include <netinet/in.h>
#include <stdio.h>
#include <unistd.h>

#include "app/api/form_json.h"
#include "app/http/multipart.h"
#include "fuzz/support/fuzz.h"

#define OWN_BOUNDARY "a-boundary-that-no-input-has"

enum {
    MOST_PARTS = 8
};

typedef struct {
    const char *body;
    size_t size;
    const Text *content; /* of both its parts, if the form is known to be sound; or NULL */
    bool accepted;
} Form;

static bool parse(const Form *form, struct MHD_Connection *connection, size_t piece,
                  Multipart *parsed)
{
    Error error;
    *parsed = (Multipart){.capacity = MOST_PARTS};
    bool read = multipart_open(parsed, connection, form->size, NULL, &error);
    for (size_t at = 0; read && at < form->size; at += piece) {
        read = multipart_feed(parsed, form->body + at, smaller(piece, form->size - at), &error);
    }
    return (read && multipart_finish(parsed, &error)) || expect_refusal(&error);
}

static bool has_same_bytes(const Text *a, const Text *b)
{
    return a->length == b->length && memcmp(text_string(a), text_string(b), a->length) == 0;
}

static void check_parts(const Form *form, const Multipart *parsed)
{
    expect(!form->content || parsed->count == 2, "%zu parts", parsed->count);
    for (const HttpPart *part = parsed->parts; part < parsed->parts + parsed->count; part++) {
        const Text *content = &part->content;
        expect(part->name && part->filename, "a part has no name");
        expect(memmem(form->body, form->size, text_string(content), content->length),
               "%s has bytes that were not sent", part->name);
        expect(!form->content || has_same_bytes(content, form->content), "%s", part->name);
    }
}

static bool read_members(Multipart *parsed)
{
    Error error;
    const HttpRequest request = {.body = "", .parts = parsed->parts, .part_count = parsed->count};
    Json *json = json_from_form(&request, (const char *[]){"x1", NULL}, &error);
    bool read = json || expect_refusal(&error);
    json_free(json);
    return read;
}

/* The network may cut a body anywhere. */
static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *version, const char *data,
                              size_t *size, /* NOLINT(readability-non-const-parameter) */
                              void **state)
{
    (void)url, (void)method, (void)version, (void)data, (void)size, (void)state;
    static const size_t pieces[] = {1, 7, MIB};
    Form *form = context;
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        Multipart parsed;
        bool is_parsed = parse(form, connection, pieces[i], &parsed);
        expect(is_parsed || !form->content, "in pieces of %zu", pieces[i]);
        if (is_parsed) {
            check_parts(form, &parsed);
        }
        form->accepted = is_parsed && (form->content || read_members(&parsed));
        multipart_free(&parsed);
    }
    return MHD_NO;
}

static bool receive(const char *content_type, Form *form)
{
    int ends[2];
    struct MHD_Daemon *daemon =
        MHD_start_daemon(MHD_USE_NO_LISTEN_SOCKET, 0, NULL, NULL, handle, form, MHD_OPTION_END);
    expect(daemon && socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0, "out of sockets");
    dprintf(ends[0], "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: %s\r\n\r\n",
            content_type);
    const struct sockaddr_in nobody = {.sin_family = AF_INET};
    expect(MHD_add_connection(daemon, ends[1], (const void *)&nobody, sizeof nobody) == MHD_YES,
           "out of sockets");
    MHD_run(daemon);
    MHD_run(daemon);
    MHD_stop_daemon(daemon);
    close(ends[0]);
    return form->accepted;
}

/* Any bytes arrive whole as the contents of a sound form. */
static void expect_round_trip(const Text *content)
{
    Text body = {0};
    for (int i = 1; i <= 2; i++) {
        text_printf(
            &body, "--" OWN_BOUNDARY "\r\nContent-Disposition: form-data; name=\"x%d\"\r\n\r\n", i);
        text_append(&body, text_string(content), content->length);
        text_add(&body, "\r\n");
    }
    text_add(&body, "--" OWN_BOUNDARY "--\r\n");
    expect(receive("multipart/form-data; boundary=" OWN_BOUNDARY,
                   &(Form){body.data, body.length, .content = content}),
           "a sound form is refused");
    text_free(&body);
}

bool fuzz_target(char *input, size_t size)
{
    char *body = input;
    const char *content_type = take_line(&body);
    size -= (size_t)(body - input);
    if (!memmem(body, size, OWN_BOUNDARY, strlen(OWN_BOUNDARY))) {
        expect_round_trip(&(Text){.data = body, .length = size});
    }
    return multipart_announced(content_type) && receive(content_type, &(Form){body, .size = size});
}
