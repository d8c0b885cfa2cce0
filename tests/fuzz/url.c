/* A request's path and query. What is accepted is UTF-8, and survives being escaped again. */
#include "app/http/url.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "fuzz/support/fuzz.h"

static void add_escaped(Text *url, const char *before, const char *text)
{
    expect(utf8_is_valid(text, strlen(text)), "%s", text);
    text_add(url, before);
    for (; *text; text++) {
        text_printf(url, "%%%02X", (unsigned char)*text);
    }
}

static Text escape(const Url *target)
{
    Text url = {0};
    for (size_t i = 0; i < target->segment_count; i++) {
        expect(*target->segments[i], "segment %zu is empty", i);
        add_escaped(&url, "/", target->segments[i]);
    }
    for (size_t i = 0; i < target->query_count; i++) {
        add_escaped(&url, i == 0 ? "?" : "&", target->query[i].name);
        add_escaped(&url, "=", target->query[i].value);
    }
    return url;
}

static void expect_round_trip(const Url *target)
{
    Text url = escape(target);
    Url again;
    Error error;
    expect_ok(url_parse(text_string(&url), &again, &error));
    Text url_again = escape(&again);
    expect(strcmp(text_string(&url), text_string(&url_again)) == 0, "%s", text_string(&url));
    text_free(&url_again);
    url_free(&again);
    text_free(&url);
}

static void expect_path_fits_or_says_so(const Url *target)
{
    char path[32];
    size_t length = 0;
    for (size_t i = 0; i < target->segment_count; i++) {
        length += 1 + strlen(target->segments[i]);
    }
    bool whole = url_path(target, path, sizeof path);
    expect(whole == (length < sizeof path) && *path == '/', "%s", path);
}

bool fuzz_target(char *input, size_t size)
{
    (void)size;
    Url target;
    Error error = {0};
    bool accepted = url_parse(take_line(&input), &target, &error) || expect_refusal(&error);
    if (accepted) {
        expect_round_trip(&target);
        expect_path_fits_or_says_so(&target);
    }
    url_free(&target);
    return accepted;
}
