#include "app/http/reply.h"

#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>

void http_add_header(HttpReply *reply, const char *name, const char *format, ...)
{
    assert(reply->header_count < MAX_REPLY_HEADERS);
    HttpHeader *header = &reply->headers[reply->header_count++];
    header->name = name;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(header->value, sizeof header->value, format, arguments);
    va_end(arguments);
    for (char *at = header->value; *at; at++) {
        *at = (char)(*at >= ' ' && *at <= '~' ? *at : '?');
    }
}

void reply_free(HttpReply *reply)
{
    text_free(&reply->body);
    free(reply->payload);
    spool_free(&reply->file);
    *reply = (HttpReply){0};
}
