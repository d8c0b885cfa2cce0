#include "support/test.h"

#include "base/encoding.h"
#include "base/random.h"
#include "http/target.h"

static void paths_are_split_before_they_are_decoded(void **state)
{
    (void)state;
    Target target;
    Error error;
    assert_ok(target_parse("//chips/a%2Fb+c%3f/%E6%98%87/", &target, &error));
    assert_int_equal(target.segment_count, 3);
    assert_string_equal(target.segments[1], "a/b+c?");
    assert_string_equal(target.segments[2], "昇");
    assert_int_equal(target.query_count, 0);
    target_free(&target);
}

static void queries_keep_their_order_and_their_repeats(void **state)
{
    (void)state;
    static const HttpParameter expected[] = {
        {"a", "1 2+3"}, {"bare", ""}, {"a", "x=y&z"}, {"b c", "%41?"}};
    Target target;
    Error error;
    assert_ok(target_parse("/?a=1+2%2B3&&bare&a=x=y%26z&b+c=%2541?&", &target, &error));
    assert_int_equal(target.query_count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_string_equal(target.query[i].name, expected[i].name);
        assert_string_equal(target.query[i].value, expected[i].value);
    }
    target_free(&target);
}

static void a_whole_url_gives_its_path(void **state)
{
    (void)state;
    Target target;
    Error error;
    char path[8];
    assert_ok(target_parse("HTTP://localhost:1/abc/de?f", &target, &error));
    assert_true(target_path(&target, path, sizeof path));
    assert_string_equal(path, "/abc/de");
    assert_false(target_path(&target, path, sizeof path - 1));
    target_free(&target);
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
        Target target;
        Error error;
        require(!target_parse(cases[i].raw, &target, &error), "%s passed", cases[i].raw);
        assert_int_equal(error.kind, ERROR_INVALID);
        assert_string_equal(error.field, cases[i].field);
        assert_contains(error.message, cases[i].cause);
        target_free(&target);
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
        Target target;
        Error error;
        bool accepted = target_parse(raw, &target, &error);
        for (size_t i = 0; accepted && i < target.query_count; i++, checked++) {
            assert_true(utf8_is_valid(target.query[i].name, strlen(target.query[i].name)));
            assert_true(utf8_is_valid(target.query[i].value, strlen(target.query[i].value)));
        }
        target_free(&target);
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
