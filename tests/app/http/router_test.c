#include "support/test.h"

#include "app/http/router.h"

static const HttpRoute routes[] = {
    {.method = "GET", .path = "/api/v1/chips"},
    {.method = "GET", .path = "/api/v1/chips/*"},
    {.method = "DELETE", .path = "/api/v1/chips/*"},
    {.method = "POST", .path = "/api/v1/plans"},
    {.method = "GET", .path = "/api/v1/runs/*"},
    {.method = "GET", .path = "/api/v1/runs/latest"},
};

/* The index of the route, or -1. */
static int find(const char *method, const char *path, Match *match, Error *error)
{
    Url url;
    assert_true(url_parse(path, &url, error));
    bool found = router_find(routes, COUNT_OF(routes), method, &url, match, error);
    if (found && strchr(match->route->path, '*')) {
        assert_ptr_equal(match->argument, url.segments[3]);
    } else if (found) {
        assert_null(match->argument);
    }
    url_free(&url);
    return found ? (int)(match->route - routes) : -1;
}

static void method_and_path_choose_the_route(void **state)
{
    (void)state;
    Match match;
    Error error;
    assert_int_equal(find("GET", "/api/v1/chips/", &match, &error), 0);
    assert_int_equal(find("HEAD", "/api/v1/chips/a%2Fb?c", &match, &error), 1);
    assert_int_equal(find("DELETE", "/api/v1/chips/a", &match, &error), 2);
    assert_int_equal(find("GET", "/api/v1/runs/latest2", &match, &error), 4);
    assert_int_equal(find("GET", "/api/v1/runs/latest", &match, &error), 5);
    assert_int_equal(find("GET", "/api/v1/chips/a/b", &match, &error), -1);
    assert_int_equal(find("GET", "/api%2Fv1/chips", &match, &error), -1);
}

static void a_wrong_method_lists_the_right_ones_once(void **state)
{
    (void)state;
    Match match;
    Error error;
    assert_int_equal(find("PUT", "/api/v1/chips/a", &match, &error), -1);
    assert_int_equal(error.kind, ERROR_METHOD_NOT_ALLOWED);
    assert_string_equal(match.allow, "GET, HEAD, DELETE");
    assert_int_equal(find("POST", "/api/v1/runs/latest", &match, &error), -1);
    assert_string_equal(match.allow, "GET, HEAD");
}

static void a_wrong_path_suggests_only_what_is_near(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"/api/v1/plan", "mean /api/v1/plans?"},
        {"/plans", "mean /api/v1/plans?"},
        {"/api/v2/Plans", "mean /api/v1/plans?"},
        {"/api/chips", "mean /api/v1/chips?"},
        {"/api/v1/chip", "mean /api/v1/chips?"},
        {"/api/v1/chip/910B1", "mean /api/v1/chips/910B1?"},
        {"/api/v1/weather", "under /api/v1"},
        {"/favicon-of-some-size.ico", "under /api/v1"},
        {"/api/v1", "under /api/v1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Match match;
        Error error;
        assert_int_equal(find("GET", cases[i][0], &match, &error), -1);
        assert_int_equal(error.kind, ERROR_NOT_FOUND);
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(method_and_path_choose_the_route),
        cmocka_unit_test(a_wrong_method_lists_the_right_ones_once),
        cmocka_unit_test(a_wrong_path_suggests_only_what_is_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
