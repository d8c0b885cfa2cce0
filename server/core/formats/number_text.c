#include "core/formats/number_text.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/base/arithmetic.h"

#define SEPARATORS " \t\r\n,;[]()\""

enum {
    SNIFFED = 4096, /* characters */
    BYTE_ORDER_MARK = 0xFEFF,
    /* Small raw integers look like wide characters, so without a mark it takes this many. */
    FEWEST_UNMARKED_WIDE = 8,
};

typedef struct {
    unsigned width; /* bytes in a character */
    bool big_endian;
} Layout;

static uint32_t character_at(const char *bytes, size_t index, Layout layout)
{
    uint32_t character = 0;
    for (unsigned i = 0; i < layout.width; i++) {
        unsigned place = layout.big_endian ? i : layout.width - 1 - i;
        character = character << 8 | (unsigned char)bytes[index * layout.width + place];
    }
    return character;
}

/* Copies the start as ASCII, with ? for any other character. Fails if it cannot be text. */
static bool narrow(const char *bytes, size_t size, Layout layout, char text[SNIFFED + 1])
{
    size_t count = smaller(size / layout.width, SNIFFED), length = 0;
    if (count == 0 || size % layout.width != 0) {
        return false;
    }
    bool marked = character_at(bytes, 0, layout) == BYTE_ORDER_MARK;
    for (size_t i = marked; i < count; i++) {
        uint32_t character = character_at(bytes, i, layout);
        if (character < ' ' && !isspace((int)character)) {
            return false;
        }
        text[length++] = (char)(character < 0x80 ? character : '?');
    }
    text[length] = '\0';
    return layout.width == 1 || marked || (length >= FEWEST_UNMARKED_WIDE && strchr(text, '\n'));
}

static bool is_number(const char *word)
{
    char *end = NULL;
    (void)strtod(word, &end);
    return !*end || strcasecmp(word, "true") == 0 || strcasecmp(word, "false") == 0;
}

/* A few words are allowed, as in a heading. Digits alone are as likely to be raw bytes. */
static bool lists_numbers(char *text)
{
    bool punctuated = strpbrk(text, SEPARATORS ".") != NULL;
    size_t numbers = 0, words = 0;
    for (const char *word; (word = strsep(&text, SEPARATORS));) {
        numbers += *word && is_number(word);
        words += *word && !is_number(word);
    }
    return punctuated && numbers > words;
}

bool is_number_text(const char *bytes, size_t size)
{
    static const Layout layouts[] = {{1, false}, {2, false}, {2, true}, {4, false}, {4, true}};
    static const char utf8_mark[] = "\xEF\xBB\xBF";
    size_t mark = strlen(utf8_mark);
    size_t skipped = size >= mark && memcmp(bytes, utf8_mark, mark) == 0 ? mark : 0;
    char text[SNIFFED + 1];
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        if (narrow(bytes + skipped, size - skipped, layouts[i], text) && lists_numbers(text)) {
            return true;
        }
    }
    return false;
}
