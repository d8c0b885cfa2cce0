#include "support/test.h"

#include "app/http/accept_language.h"

static void the_best_acceptable_language_is_chosen(void **state)
{
    (void)state;
    static const struct {
        const char *header, *tag;
        bool marked;
    } cases[] = {
        {"", "en", false},
        {"fr", "en", false},
        {"*", "en", false},
        {"zha", "en", false},
        {",;, ;q=,", "en", false},
        {"zh", "zh-CN", false},
        {"ZH-hans-cn", "zh-CN", false},
        {"zh-TW", "zh-CN", false},
        {"en, zh", "en", false},
        {"zh,en", "zh-CN", false},
        {"fr, en;q=0.5, zh ; Q=0.8", "zh-CN", false},
        {"zh;q=0", "en", false},
        {"en;q=0", "en", false},
        {"zh;q=0.000, *", "en", false},
        {"en;q=0, *;q=0.1", "zh-CN", false},
        {"zh;q=0.5, *", "en", false},
        {"*, zh", "zh-CN", false},
        {"zh;q=nan", "en", false},
        {"zh;q=7, en;q=0.1", "en", false},
        {"en-x-marked", "en", true},
        {"zh-CN-X-Marked;q=0.9, en;q=0.8", "zh-CN", true},
        {"zh-x-marked;q=0.5, en", "en", false},
        {"fr-x-marked, zh", "zh-CN", false},
        {"zh-x-marked-no", "zh-CN", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Audience audience = accept_language_choose(cases[i].header);
        require(strcmp(language_tag(audience.language), cases[i].tag) == 0 &&
                    audience.marks_names == cases[i].marked,
                "Wrong audience for %s", cases[i].header);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_best_acceptable_language_is_chosen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
