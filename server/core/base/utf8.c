#include "core/base/utf8.h"

#include <stdint.h>

size_t utf8_character_length(const char *bytes, size_t available)
{
    static const uint32_t lowest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const unsigned char *at = (const unsigned char *)bytes;
    if (available == 0 || at[0] < 0x80) {
        return available > 0;
    }
    size_t length = at[0] >= 0xF0 ? 4 : at[0] >= 0xE0 ? 3 : 2;
    if (at[0] < 0xC0 || at[0] > 0xF4 || length > available) {
        return 0;
    }
    uint32_t code = at[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (at[i] & 0x3FU);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= lowest[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

bool utf8_is_valid(const char *bytes, size_t length)
{
    for (size_t at = 0, step = 0; at < length; at += step) {
        step = utf8_character_length(bytes + at, length - at);
        if (step == 0) {
            return false;
        }
    }
    return true;
}

void utf8_drop_cut_characters(char *text)
{
    while (*text && (unsigned char)*text < 0x80) {
        text++;
    }
    char *to = text;
    for (const char *from = text; *from;) {
        unsigned char lead = (unsigned char)*from;
        size_t needed = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC0 ? 2 : 1, present = 1;
        while (present < needed && (from[present] & 0xC0) == 0x80) {
            present++;
        }
        for (size_t i = 0; present == needed && i < present; i++) {
            *to++ = from[i];
        }
        from += present;
    }
    *to = '\0';
}
