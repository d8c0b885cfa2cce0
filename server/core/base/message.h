/* Messages in the reader's language.
 *
 * A message is one or more whole sentences, written in English as a printf format. It is translated
 * first and formatted afterwards. The build collects the formats with xgettext, checks them against
 * each folder's zh.po, and embeds the catalogues. The functions below translate their format, and
 * so do FAIL and the others that server/cmake/messages.sh lists.
 *
 * Braces mark the name of a field, a route or a flag: "Leave out {kernel_type}." Most readers get
 * the name without the braces. The dashboard asks for marked names, and shows its own label.
 *
 * The audience belongs to a thread, as a locale from uselocale does. It starts as plain English.
 * Whoever works for a user sets it, and pool_run passes it on to the pool's threads. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define VPRINTF_LIKE(format_index) __attribute__((format(printf, format_index, 0)))

typedef enum {
    LANGUAGE_ENGLISH,
    LANGUAGE_CHINESE,
    LANGUAGE_COUNT,
} Language;

typedef struct {
    Language language;
    bool marks_names; /* a name comes as ⟦name⟧ */
} Audience;

Audience audience_get(void);

/* Returns the audience that the calling thread had before. */
Audience audience_set(Audience audience);

/* Its language tag: "en" or "zh-CN". */
const char *language_tag(Language language);

/* Reads a language tag or a locale's name, such as zh-CN or zh_CN.UTF-8. False if there is no
 * catalogue for it. */
bool language_find(const char *name, Language *language);

/* Text that is not in the catalogue is returned as it is. Never pass a user's text. */
const char *translate(const char *english) __attribute__((format_arg(1)));

/* Marks text that is kept in English, in a table or the database, and translated when shown. */
#define TRANSLATABLE(english) english

/* Each cuts the message short, between characters, if it does not fit. */
void message_format(char *message, size_t size, const char *format, ...) PRINTF_LIKE(3);
void message_vformat(char *message, size_t size, const char *format, va_list arguments)
    VPRINTF_LIKE(3);

/* Each adds a sentence to a message, which may be empty. The arguments may point into it. */
void message_add(char *message, size_t size, const char *format, ...) PRINTF_LIKE(3);
void message_vadd(char *message, size_t size, const char *format, va_list arguments)
    VPRINTF_LIKE(3);
