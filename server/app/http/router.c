#include "app/http/router.h"

#include <string.h>

#include "core/base/name.h"

enum {
    PATH_SIZE = 128
};

bool method_reads(const char *method)
{
    return strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0;
}

bool refuse_method(const char *method, const char *allow, Error *error)
{
    return FAIL(error, ERROR_METHOD_NOT_ALLOWED, NULL,
                "This path does not take %.20s. Use one of: %s.", method, allow);
}

static bool path_matches(const char *pattern, const Url *url, const char **argument)
{
    *argument = NULL;
    for (size_t i = 0; i < url->segment_count; i++) {
        if (*pattern++ != '/') {
            return false;
        }
        const char *segment = url->segments[i];
        if (*pattern == '*') {
            *argument = segment;
            pattern++;
            continue;
        }
        for (; *segment; segment++, pattern++) {
            if (*segment != *pattern || *segment == '/') {
                return false;
            }
        }
    }
    return !*pattern;
}

/* What follows /api/v1/, or all of a path that does not start so. Nearness is judged on this, as
 * the shared prefix would make every route near every other, and is itself often forgotten. */
static const char *distinctive_part(const char *path)
{
    path += strspn(path, "/");
    path += strncmp(path, "api/", 4) == 0 ? 4 : 0;
    size_t digits = *path == 'v' ? strspn(path + 1, "0123456789") : 0;
    return digits > 0 && path[digits + 1] == '/' ? path + digits + 2 : path;
}

/* The route's path, with the last segment that was asked for in place of its `*`. */
static void fill_in(const char *pattern, const Url *url, char path[PATH_SIZE])
{
    const char *star = strchr(pattern, '*');
    if (star && url->segment_count > 0) {
        snprintf(path, PATH_SIZE, "%.*s%s%s", (int)(star - pattern), pattern,
                 url->segments[url->segment_count - 1], star + 1);
    } else {
        snprintf(path, PATH_SIZE, "%s", pattern);
    }
}

static bool refuse_path(const HttpRoute *routes, size_t count, const Url *url, Error *error)
{
    char asked[PATH_SIZE], best[PATH_SIZE] = "";
    url_path(url, asked, sizeof asked);
    size_t least = SIZE_MAX;
    for (const HttpRoute *route = routes; route < routes + count; route++) {
        char offered[PATH_SIZE];
        fill_in(route->path, url, offered);
        Nearest nearest = {.wanted = distinctive_part(asked)};
        nearest_offer(&nearest, distinctive_part(offered));
        /* The segment that replaces a `*` always matches, so its length is not counted. */
        bool close = nearest_is_close(&nearest) &&
                     2 * nearest.distance <= strlen(distinctive_part(route->path));
        if (close && nearest.distance < least) {
            least = nearest.distance;
            memcpy(best, offered, sizeof best);
        }
    }
    error_set(error, ERROR_NOT_FOUND, NULL, "There is nothing at %s.", asked);
    if (*best) {
        error_add(error, "Did you mean %s?", best);
    } else {
        error_add(error, "The dashboard is at /, and the API is under /api/v1.");
    }
    return false;
}

bool router_find(const HttpRoute *routes, size_t count, const char *method, const Url *url,
                 Match *match, Error *error)
{
    *match = (Match){0};
    const char *wanted = method_reads(method) ? "GET" : method;
    for (const HttpRoute *route = routes; route < routes + count; route++) {
        const char *argument = NULL;
        if (!path_matches(route->path, url, &argument)) {
            continue;
        }
        if (strcmp(route->method, wanted) == 0 && (!match->route || !argument)) {
            match->route = route;
            match->argument = argument;
        }
        if (!strstr(match->allow, route->method)) {
            list_add(match->allow, sizeof match->allow,
                     method_reads(route->method) ? "GET, HEAD" : route->method);
        }
    }
    if (match->route) {
        return true;
    }
    return *match->allow ? refuse_method(method, match->allow, error)
                         : refuse_path(routes, count, url, error);
}
