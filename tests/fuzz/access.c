/* The headers that decide who is served. The input's lines are Host, Origin, Authorization and the
 * setting allowed_hosts. Whatever is let in must also pass a cruder test, written apart here. */
#include "app/http/access.h"

#include <regex.h>

#include "fuzz/support/fuzz.h"

#define TOKEN "correct-horse"
#define LOOPBACK "^(([a-z0-9_.-]*\\.)?localhost|127(\\.[0-9]{1,3}){3}|\\[::1\\])\\.?(:[0-9]+)?$"

static bool is_loopback(const char *host)
{
    static regex_t pattern;
    static bool compiled;
    compiled = compiled || regcomp(&pattern, LOOPBACK, REG_EXTENDED | REG_ICASE | REG_NOSUB) == 0;
    expect(compiled, LOOPBACK);
    return regexec(&pattern, host, 0, NULL, 0) == 0;
}

/* Whether the name in a host or an origin occurs anywhere in `text`. */
static bool is_named_in(const char *text, const char *address)
{
    const char *start = strstr(address, "://") ? strstr(address, "://") + 3 : address;
    size_t length = strcspn(start, *start == '[' ? "]" : ":/");
    char *name = strndup(start, length - (length > 0 && start[length - 1] == '.'));
    expect(name, "out of memory");
    bool named = strcasestr(text, name) != NULL;
    free(name);
    return named;
}

static bool check_site(const HttpAccess *access, const Provenance *from)
{
    Error error = {0};
    if (!access_check_site(access, true, from, &error)) {
        expect(error.kind == ERROR_FORBIDDEN, "%s", error.message);
        return expect_refusal(&error);
    }
    const char *host = from->host, *origin = from->origin, *list = access->allowed_hosts;
    expect(!*host || is_loopback(host) || is_named_in(list, host), "%s", host);
    expect(!*origin || is_named_in(host, origin) || is_named_in(list, origin), "%s", origin);
    return true;
}

static bool check_token(const char *authorization)
{
    Error error = {0};
    if (!access_check_token(&(HttpAccess){.token = TOKEN}, authorization, &error)) {
        expect(error.kind == ERROR_UNAUTHORIZED && !strstr(error.message, TOKEN), "%s",
               error.message);
        return expect_refusal(&error);
    }
    const char *token = strstr(authorization, " " TOKEN);
    expect(token, "%s", authorization);
    const char *rest = token + strlen(" " TOKEN);
    expect(!rest[strspn(rest, " \t")], "%s", authorization);
    return true;
}

bool fuzz_target(char *input, size_t size)
{
    (void)size;
    Provenance from = {.fetch_site = "", .fetch_dest = ""};
    from.host = take_line(&input);
    from.origin = take_line(&input);
    bool has_token = check_token(take_line(&input));
    char *list = take_line(&input);
    HttpAccess access = {.allowed_hosts = list};
    Error error = {0};
    return (access_validate(&access, &error) || expect_refusal(&error)) &&
           check_site(&access, &from) && has_token;
}
