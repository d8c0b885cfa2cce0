#include "support/test.h"

#include <stdio.h>

#include "core/base/encoding.h"
#include "core/base/utf8.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static void every_encoding_gives_the_same_text(void **state)
{
    (void)state;
    static const struct {
        const char *bytes;
        size_t length;
        const char *expected;
    } cases[] = {
        {BYTES(""), ""},
        {BYTES("\xFF\xFE"), ""},
        {BYTES("\xEF\xBB\xBFx中\r\n"), "x中\n"},
        {BYTES("\xFF\xFEx\0\x2D\x4E\r\0\n\0"), "x中\n"},
        {BYTES("\xFE\xFF\0x\x4E\x2D\0\n"), "x中\n"},
        {BYTES("x\0\x2D\x4E\n\0"), "x中\n"},
        {BYTES("\0x\x4E\x2D\0\n"), "x中\n"},
        {BYTES("\xFF\xFE\0\0x\0\0\0\x2D\x4E\0\0"), "x中"},
        {BYTES("\0\0\xFE\xFF\0\0\0x\0\0\x4E\x2D"), "x中"},
        {BYTES("x\xD6\xD0\r\x1A"), "x中\n"},
        {BYTES("caf\xE9\n"), "café\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text text = {0};
        Error error;
        assert_ok(encoding_decode(cases[i].bytes, cases[i].length, NULL, "file", &text, &error));
        assert_string_equal(text_string(&text), cases[i].expected);
        assert_int_equal(text.length, strlen(cases[i].expected));
        text_free(&text);
    }
}

static void binary_and_cut_off_files_are_refused(void **state)
{
    (void)state;
    Text text = {0};
    Error error;
    assert_false(encoding_decode(BYTES("PK\3\4\0\0"), NULL, "file", &text, &error));
    assert_string_equal(error.field, "file");
    assert_false(encoding_decode(BYTES("\xFF\xFEx\0y"), NULL, "file", &text, &error));
    text_free(&text);
}

static void a_named_encoding_is_used_with_no_guess(void **state)
{
    (void)state;
    Text text = {0};
    Error error;
    assert_ok(encoding_decode(BYTES("Duration(\xB5s)"), "windows-1252", "file", &text, &error));
    assert_ok(encoding_decode(BYTES("\xA4\xA4"), "Big5", "file", &text, &error));
    assert_string_equal(text.data, "Duration(µs)中");
    assert_false(encoding_decode(BYTES("\xD6\xD0"), "UTF-8", "file", &text, &error));
    assert_string_equal(error.field, "encoding");
    assert_false(encoding_decode(BYTES("x"), "ansi", "file", &text, &error));
    assert_contains(error.message, "Unknown encoding \"ansi\"");
    text_free(&text);
}

/* The conversion works in pieces, whose ends fall at every place in this text in turn. */
static void a_long_text_has_no_seams(void **state)
{
    (void)state;
    Text saved = {0}, expected = {0}, text = {0};
    Error error;
    for (int i = 0; i < 50000; i++) {
        text_add(&saved, i < 10000 ? "ab\r\nc" : "中\r\n\xEF\xBB\xBF\xEF\xBC\x8C");
        text_add(&expected, i < 10000 ? "ab\nc" : "中\n，");
    }
    assert_ok(encoding_decode(saved.data, saved.length, NULL, "file", &text, &error));
    assert_int_equal(text.length, expected.length);
    assert_memory_equal(text.data, expected.data, expected.length);
    text_free(&saved);
    text_free(&expected);
    text_free(&text);
}

/* Unicode has 1920 characters of two bytes, and 61440 of three once surrogates are left out. */
static void exactly_the_well_formed_sequences_are_utf8(void **state)
{
    (void)state;
    size_t counts[4] = {0};
    for (uint32_t code = 0x800000; code <= 0xFFFFFF; code++) {
        const char bytes[] = {(char)(code >> 16), (char)(code >> 8), (char)code};
        counts[utf8_character_length(bytes, sizeof bytes)]++;
    }
    assert_int_equal(counts[1], 0);
    assert_int_equal(counts[2], 1920 * 256);
    assert_int_equal(counts[3], 61440);
    assert_true(utf8_is_valid(BYTES("\xF0\x90\x80\x80\xF4\x8F\xBF\xBF")));
    assert_false(utf8_is_valid(BYTES("\xF0\x8F\xBF\xBF")));
    assert_false(utf8_is_valid(BYTES("\xF4\x90\x80\x80")));
}

static void a_message_never_holds_half_a_character(void **state)
{
    (void)state;
    static const char quoted[] = "aé中😀";
    static const size_t whole[] = {0, 1, 1, 3, 3, 3, 6, 6, 6, 6, 10};
    for (int limit = 0; limit < (int)COUNT_OF(whole); limit++) {
        Error error;
        char expected[64];
        error_set(&error, ERROR_INVALID, NULL, "<%.*s>", limit, quoted);
        error_add(&error, "%.*s", limit, quoted);
        snprintf(expected, sizeof expected, "<%.*s> %.*s", (int)whole[limit], quoted,
                 (int)whole[limit], quoted);
        assert_string_equal(error.message, expected);
    }
    Error error;
    error_set(&error, ERROR_INVALID, "ab字段字段字段字段字段字段字段字段字段字段字段", "Wrong.");
    assert_string_equal(error.field, "ab字段字段字段字段字段字段字段字段字段字段");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_text),
        cmocka_unit_test(binary_and_cut_off_files_are_refused),
        cmocka_unit_test(a_named_encoding_is_used_with_no_guess),
        cmocka_unit_test(a_long_text_has_no_seams),
        cmocka_unit_test(exactly_the_well_formed_sequences_are_utf8),
        cmocka_unit_test(a_message_never_holds_half_a_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
