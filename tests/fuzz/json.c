/* A JSON body. Valid JSON is never called invalid, and what is accepted has lost no text. */
#include "core/json/read.h"
#include "fuzz/support/fuzz.h"
#include "fuzz/support/strict_json.h"

/* A tilde can stand only in a string, so each one that was sent must be found in the tree. */
static size_t count_tildes(const char *text)
{
    size_t count = 0;
    for (; text && *text; text++) {
        count += *text == '~';
    }
    return count;
}

static size_t count_tree_tildes(const Json *json)
{
    size_t count = count_tildes(json_key(json)) + count_tildes(json_text(json));
    JSON_EACH (item, json) {
        count += count_tree_tildes(item);
    }
    return count;
}

bool fuzz_target(char *input, size_t size)
{
    Error error = {0};
    Json *json = json_parse(input, size, NULL, &error);
    if (!json) {
        /* The grammar lets half of a surrogate pair through, though it is no character. */
        bool valid = is_strict_json(input, size) && !strcasestr(input, "\\ud");
        expect(!valid || !strstr(error.message, "not valid JSON"), "%s", error.message);
        return expect_refusal(&error);
    }
    expect(!input_is_text() || count_tree_tildes(json) >= count_tildes(input), "%s", input);
    json_free(json);
    return true;
}
