#include "app/http/respond.h"

#include <assert.h>
#include <string.h>

#include "core/base/arithmetic.h"
#include "core/base/clock.h"

/* One with an empty value is left out. */
typedef struct {
    const char *name, *value;
} Header;

static const unsigned statuses[] = {
    [ERROR_INVALID] = 400,      [ERROR_UNSUPPORTED] = 422,
    [ERROR_NOT_FOUND] = 404,    [ERROR_METHOD_NOT_ALLOWED] = 405,
    [ERROR_CONFLICT] = 409,     [ERROR_TOO_LARGE] = 413,
    [ERROR_UNAUTHORIZED] = 401, [ERROR_FORBIDDEN] = 403,
    [ERROR_TIMEOUT] = 408,      [ERROR_FULL] = 507,
    [ERROR_BUSY] = 503,         [ERROR_INTERNAL] = 500,
};

static bool add_headers(struct MHD_Response *response, const Header *headers, size_t count)
{
    for (const Header *header = headers; header < headers + count; header++) {
        if (*header->value &&
            MHD_add_response_header(response, header->name, header->value) != MHD_YES) {
            return false;
        }
    }
    return true;
}

/* Takes over the response, which may be NULL. */
static bool send_response(Exchange *exchange, unsigned status, struct MHD_Response *response,
                          const Header *headers, size_t count)
{
    if (!response) {
        return false;
    }
    bool stays =
        atomic_load(&exchange->server->listener.open) && !client_is_surplus(exchange->peer->client);
    const Header common[] = {
        {"Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'self'"},
        {"X-Content-Type-Options", "nosniff"},
        {"Connection", stays ? "" : "close"},
    };
    bool queued = exchange_expect(exchange, PHASE_REPLY, clock_wall_ms(), exchange->sent_bytes) &&
                  add_headers(response, headers, count) &&
                  add_headers(response, common, COUNT_OF(common)) &&
                  MHD_queue_response(exchange->connection, status, response) == MHD_YES;
    MHD_destroy_response(response);
    exchange->sent_status = queued ? status : exchange->sent_status;
    return queued;
}

/* The bytes are not copied: they are static, or belong to the exchange, which outlasts sending. */
static struct MHD_Response *wrap_body(Exchange *exchange, const char *bytes, size_t size)
{
    exchange->sent_bytes = size;
    return MHD_create_response_from_buffer(size, (void *)bytes, MHD_RESPMEM_PERSISTENT);
}

static struct MHD_Response *wrap_reply(Exchange *exchange)
{
    HttpReply *reply = &exchange->reply;
    if (reply->file.open) {
        exchange->sent_bytes = reply->file.size;
        struct MHD_Response *response =
            MHD_create_response_from_fd64(reply->file.size, reply->file.descriptor);
        reply->file.open = !response; /* The response closes the file. */
        return response;
    }
    if (reply->payload_size == 0) {
        return wrap_body(exchange, text_string(&reply->body), reply->body.length);
    }
    const struct MHD_IoVec pieces[] = {{text_string(&reply->body), reply->body.length},
                                       {reply->payload, reply->payload_size}};
    exchange->sent_bytes = reply->body.length + reply->payload_size;
    return MHD_create_response_from_iovec(pieces, COUNT_OF(pieces), NULL, NULL);
}

static bool send_file(Exchange *exchange)
{
    const SiteFile *file = exchange->file;
    const char *cached = exchange_header(exchange, "If-None-Match");
    bool unchanged = strstr(cached, file->etag) || strcmp(cached, "*") == 0;
    const Header headers[] = {
        {"Content-Type", file->content_type},
        {"ETag", file->etag},
        {"Cache-Control", "no-cache"},
    };
    return send_response(exchange, unchanged ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK,
                         wrap_body(exchange, file->asset->data, file->asset->size), headers,
                         COUNT_OF(headers));
}

static bool send_reply(Exchange *exchange)
{
    const HttpReply *reply = &exchange->reply;
    enum {
        USUAL_HEADERS = 8
    };
    bool has_body = reply->body.length > 0 || reply->payload || reply->file.open;
    Header headers[USUAL_HEADERS + MAX_REPLY_HEADERS] = {
        {"Content-Type", has_body ? reply->content_type : ""},
        {"Content-Language", language_tag(exchange->audience.language)},
        {"Vary", "Accept-Language"},
        {"Cache-Control", "no-store"},
        {"Location", reply->location},
        {"Allow", reply->status == MHD_HTTP_METHOD_NOT_ALLOWED ? exchange->match.allow : ""},
        {"WWW-Authenticate", reply->status == MHD_HTTP_UNAUTHORIZED ? "Bearer" : ""},
        {"Retry-After", reply->status == MHD_HTTP_SERVICE_UNAVAILABLE ? "1" : ""},
    };
    for (size_t i = 0; i < reply->header_count; i++) {
        headers[USUAL_HEADERS + i] = (Header){reply->headers[i].name, reply->headers[i].value};
    }
    return send_response(exchange, reply->status, wrap_reply(exchange), headers,
                         USUAL_HEADERS + reply->header_count);
}

static void replace_reply_with_error(Exchange *exchange)
{
    HttpReply *reply = &exchange->reply;
    ErrorKind kind = exchange->error.kind;
    assert(kind < COUNT_OF(statuses) && statuses[kind] != 0);
    exchange_release(exchange);
    *reply = (HttpReply){.status = statuses[kind], .content_type = "application/json"};
    exchange->server->options.write_error(&exchange->error, &reply->body);
    if (reply->body.failed) {
        text_free(&reply->body); /* the status alone is better than half of a body */
    }
}

unsigned write_raw_error(const HttpOptions *options, const Error *error, Text *out)
{
    unsigned status = statuses[error->kind];
    Text body = {0};
    options->write_error(error, &body);
    text_printf(out,
                "HTTP/1.1 %u %s\r\nConnection: close\r\n"
                "Content-Language: %s\r\nVary: Accept-Language\r\n"
                "Content-Type: application/json\r\nContent-Length: %zu\r\n\r\n%s",
                status, MHD_get_reason_phrase_for(status), language_tag(audience_get().language),
                body.length, text_string(&body));
    text_free(&body);
    return status;
}

void write_timeout_reply(const HttpOptions *options, Audience audience, Text *out)
{
    Audience before = audience_set(audience);
    Error error;
    error_set(&error, ERROR_TIMEOUT, NULL,
              "The request did not arrive in time: it may stall for %u seconds, and take %u in "
              "all. Send it over a faster link, or raise {--request-seconds}.",
              options->idle_seconds, options->request_seconds);
    write_raw_error(options, &error, out);
    audience_set(before);
}

bool exchange_respond(Exchange *exchange)
{
    if (exchange->failed) {
        replace_reply_with_error(exchange);
    } else if (exchange->file) {
        return send_file(exchange);
    }
    return send_reply(exchange);
}
