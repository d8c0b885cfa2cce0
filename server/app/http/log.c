/* The line that each request leaves in the log:
 *
 *     2025-03-01T08:15:02Z 127.0.0.1 POST /api/v1/plans 200 812B 0.4ms
 *
 * It has the UTC time, client, method, target, status, bytes of the reply's body, and duration.
 * "(cut off)" follows if the connection ended before the whole reply was sent, and a 5xx line ends
 * with the error's message. Bytes that are not HTTP may leave no line. */
#include "app/http/log.h"

#include <string.h>

#include "core/base/clock.h"

enum {
    MAX_LOGGED = 640 /* bytes of any one text */
};

/* Adds a space and the text, up to any of `enders`, in printable ASCII: a client can neither forge
 * a line nor command the terminal that shows it. */
static void add_escaped(Text *line, const char *text, const char *enders)
{
    text_add(line, *text ? " " : " -");
    size_t length = smaller(strcspn(text, enders), MAX_LOGGED);
    size_t copied = 0;
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte < ' ' || byte > '~' || byte == '\\') {
            text_append(line, text + copied, i - copied);
            text_printf(line, "\\x%02X", byte);
            copied = i + 1;
        }
    }
    text_append(line, text + copied, length - copied);
    text_add(line, text[length] ? "..." : "");
}

static void add_time(Text *line)
{
    static _Thread_local char text[32] = "-";
    static _Thread_local time_t second; /* that the text shows */
    time_t now = time(NULL);
    struct tm parts;
    if (now != second && gmtime_r(&now, &parts)) {
        second = now;
        strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &parts);
    }
    text_add(line, text);
}

/* The token belongs in a header, but people do try it in the URL. As they may misspell it there,
 * a query is shown only if the header had the token. */
static bool shows_token(const Exchange *exchange)
{
    const char *token = exchange->server->options.access.token;
    const Url *url = &exchange->url;
    bool shown = token && strstr(exchange->raw_url, token);
    for (size_t i = 0; token && i < url->segment_count; i++) {
        shown |= strstr(url->segments[i], token) != NULL;
    }
    for (size_t i = 0; token && i < url->query_count; i++) {
        shown |= strstr(url->query[i].name, token) || strstr(url->query[i].value, token);
    }
    return shown;
}

/* The log is in English, but an error is worded for the client. Of a message in another language,
 * the log keeps the ASCII words: the names, the numbers, and what SQLite or the system said. */
static void add_cause(Text *line, const Exchange *exchange)
{
    const char *message = exchange->error.message;
    const Audience audience = exchange->audience;
    if (audience.language == LANGUAGE_ENGLISH && !audience.marks_names) {
        add_escaped(line, message, "");
        return;
    }
    bool translated = audience.language != LANGUAGE_ENGLISH;
    char ascii[MESSAGE_SIZE] = "";
    size_t length = 0;
    for (const char *at = message; *at; at++) {
        bool is_gap = *at == ' ' || (translated && (unsigned char)*at > '~');
        if (!is_gap && (unsigned char)*at <= '~') {
            ascii[length++] = *at;
        } else if (is_gap && length > 0 && ascii[length - 1] != ' ') {
            ascii[length++] = ' ';
        }
    }
    if (translated) {
        text_printf(line, " %s:", MHD_get_reason_phrase_for(exchange->sent_status));
    }
    add_escaped(line, ascii, "");
}

void exchange_log(const Exchange *exchange, bool delivered)
{
    Text line = {0};
    add_time(&line);
    add_escaped(&line, exchange->peer->address, "");
    add_escaped(&line, exchange->method, "");
    add_escaped(&line, shows_token(exchange) ? "(withheld)" : exchange->raw_url,
                exchange->shows_query ? "" : "?#");

    unsigned status = exchange->sent_status;
    if (status == 0) {
        text_add(&line, " - -");
    } else {
        bool bodiless = status == MHD_HTTP_NOT_MODIFIED || strcmp(exchange->method, "HEAD") == 0;
        text_printf(&line, " %u %zuB", status, bodiless ? 0 : exchange->sent_bytes);
    }
    text_printf(&line, " %.1fms%s", clock_wall_ms() - exchange->started_ms,
                delivered ? "" : " (cut off)");
    if (exchange->failed && status >= MHD_HTTP_INTERNAL_SERVER_ERROR) {
        add_cause(&line, exchange);
    }
    text_add(&line, "\n");
    if (!line.failed) {
        log_writer_add(exchange->server->log, &line);
    }
    text_free(&line);
}
