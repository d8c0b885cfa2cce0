#include "support/test.h"

#include "app/http/url.h"
#include "core/base/random.h"
#include "core/base/utf8.h"

static void paths_are_split_before_they_are_decoded(void **state)
{
    (void)state;
    Url url;
    Error error;
    assert_ok(url_parse("//chips/a%2Fb+c%3f/%E6%98%87/", &url, &error));
    assert_int_equal(url.segment_count, 3);
    assert_string_equal(url.segments[1], "a/b+c?");
    assert_string_equal(url.segments[2], "昇");
    assert_int_equal(url.query_count, 0);
    url_free(&url);
}

static void queries_keep_their_order_and_their_repeats(void **state)
{
    (void)state;
    static const HttpParameter expected[] = {
        {"a", "1 2+3"}, {"bare", ""}, {"a", "x=y&z"}, {"b c", "%41?"}};
    Url url;
    Error error;
    assert_ok(url_parse("/?a=1+2%2B3&&bare&a=x=y%26z&b+c=%2541?&", &url, &error));
    assert_int_equal(url.query_count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_string_equal(url.query[i].name, expected[i].name);
        assert_string_equal(url.query[i].value, expected[i].value);
    }
    url_free(&url);
}

static void a_whole_url_gives_its_path(void **state)
{
    (void)state;
    Url url;
    Error error;
    char path[8];
    assert_ok(url_parse("HTTP://localhost:1/abc/de?f", &url, &error));
    assert_true(url_path(&url, path, sizeof path));
    assert_string_equal(path, "/abc/de");
    assert_false(url_path(&url, path, sizeof path - 1));
    url_free(&url);
}

static void bad_escapes_are_refused(void **state)
{
    (void)state;
    static const struct {
        const char *raw, *field, *cause;
    } cases[] = {
        {"/a%00b", "", "NUL"},  {"/?name=a%00", "name", "NUL"}, {"/a%", "", "%25"},
        {"/a%4", "", "%25"},    {"/?q=5%zz", "q", "%25"},       {"/%C0%AF", "", "UTF-8"},
        {"/\xFF", "", "UTF-8"}, {"/?%FF=1", "", "UTF-8"},       {"/?q=%ED%A0%80", "q", "UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Url url;
        Error error;
        require(!url_parse(cases[i].raw, &url, &error), "%s passed", cases[i].raw);
        assert_int_equal(error.kind, ERROR_INVALID);
        assert_string_equal(error.field, cases[i].field);
        assert_contains(error.message, cases[i].cause);
        url_free(&url);
    }
}

static void whatever_is_accepted_is_utf8(void **state)
{
    (void)state;
    static const char alphabet[] = "//??&&==%%+aC3280";
    Random random = {1};
    size_t checked = 0;
    for (int round = 0; round < 20000; round++) {
        char raw[16] = "";
        for (size_t i = random_between(&random, 0, sizeof raw - 1); i-- > 0;) {
            raw[i] = alphabet[random_between(&random, 0, sizeof alphabet - 2)];
        }
        Url url;
        Error error;
        bool accepted = url_parse(raw, &url, &error);
        for (size_t i = 0; accepted && i < url.query_count; i++, checked++) {
            assert_true(utf8_is_valid(url.query[i].name, strlen(url.query[i].name)));
            assert_true(utf8_is_valid(url.query[i].value, strlen(url.query[i].value)));
        }
        url_free(&url);
    }
    assert_true(checked > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_split_before_they_are_decoded),
        cmocka_unit_test(queries_keep_their_order_and_their_repeats),
        cmocka_unit_test(a_whole_url_gives_its_path),
        cmocka_unit_test(bad_escapes_are_refused),
        cmocka_unit_test(whatever_is_accepted_is_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
