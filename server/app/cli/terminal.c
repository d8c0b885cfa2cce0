#include "app/cli/terminal.h"

#include <string.h>

#include "core/base/utf8.h"

static bool is_control(const unsigned char *character)
{
    bool is_c0 = (*character < ' ' && *character != '\n' && *character != '\t');
    return is_c0 || *character == 0x7F || (*character == 0xC2 && character[1] < 0xA0);
}

void terminal_print(FILE *out, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        size_t size = utf8_character_length(text, (size_t)(end - text));
        if (size == 0) {
            fputs("\xEF\xBF\xBD", out);
        } else if (!is_control((const unsigned char *)text)) {
            fwrite(text, 1, size, out);
        }
        text += size > 0 ? size : 1;
    }
}

void terminal_print_problem(const char *message)
{
    fputs("tilescope: ", stderr);
    terminal_print(stderr, message, strlen(message));
    fputc('\n', stderr);
}
