#include "core/base/message.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "core/base/asset.h"
#include "core/base/utf8.h"

enum {
    SENTENCE_SIZE = 1024
};

static const struct {
    const char *tag;
    const char *between_sentences;
    const char *catalogues[2]; /* by marks_names */
} languages[LANGUAGE_COUNT] = {
    [LANGUAGE_ENGLISH] = {"en", " ", {"en.mo", "en@marked.mo"}},
    [LANGUAGE_CHINESE] = {"zh-CN", "", {"zh.mo", "zh@marked.mo"}},
};

static _Thread_local Audience thread_audience;

Audience audience_get(void)
{
    return thread_audience;
}

Audience audience_set(Audience audience)
{
    Audience before = thread_audience;
    thread_audience = audience;
    return before;
}

const char *language_tag(Language language)
{
    return languages[language].tag;
}

bool language_find(const char *name, Language *language)
{
    for (Language known = 0; known < LANGUAGE_COUNT; known++) {
        size_t length = strcspn(languages[known].tag, "-");
        if (strncasecmp(name, languages[known].tag, length) == 0 &&
            !isalpha((unsigned char)name[length])) {
            *language = known;
            return true;
        }
    }
    return false;
}

/* An MO file starts with these, and lists its originals in sorted order. libc's gettext cannot be
 * used: it reads only files, and only for a locale that is installed. */
enum {
    MO_COUNT = 8,
    MO_ORIGINALS = 12,
    MO_TRANSLATIONS = 16,
};

static uint32_t mo_word(const char *mo, size_t offset)
{
    uint32_t word = 0;
    memcpy(&word, mo + offset, sizeof word);
    return word;
}

/* Each entry of a table is a string's length and then its offset. */
static const char *mo_string(const char *mo, size_t table, size_t index)
{
    return mo + mo_word(mo, mo_word(mo, table) + (2 * index + 1) * sizeof(uint32_t));
}

const char *translate(const char *english)
{
    /* The English catalogues change nothing but marked names. */
    if (thread_audience.language == LANGUAGE_ENGLISH && !strchr(english, '{')) {
        return english;
    }
    const char *name = languages[thread_audience.language].catalogues[thread_audience.marks_names];
    const char *mo = asset_in(&message_assets, name)->data;
    /* The first original is "", whose translation is the catalogue's header. */
    for (size_t low = 1, high = mo_word(mo, MO_COUNT); low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = strcmp(english, mo_string(mo, MO_ORIGINALS, middle));
        if (order == 0) {
            return mo_string(mo, MO_TRANSLATIONS, middle);
        }
        low = order > 0 ? middle + 1 : low;
        high = order < 0 ? middle : high;
    }
    return english;
}

void message_vformat(char *message, size_t size, const char *format, va_list arguments)
{
    vsnprintf(message, size, translate(format), arguments);
    utf8_drop_cut_characters(message);
}

void message_format(char *message, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    message_vformat(message, size, format, arguments);
    va_end(arguments);
}

void message_vadd(char *message, size_t size, const char *format, va_list arguments)
{
    char sentence[SENTENCE_SIZE];
    vsnprintf(sentence, sizeof sentence, translate(format), arguments);
    size_t used = strlen(message);
    snprintf(message + used, size - used, "%s%s",
             used > 0 ? languages[thread_audience.language].between_sentences : "", sentence);
    utf8_drop_cut_characters(message + used);
}

void message_add(char *message, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    message_vadd(message, size, format, arguments);
    va_end(arguments);
}
