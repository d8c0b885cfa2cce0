#include "fuzz/support/script.h"

#include "fuzz/support/fuzz.h"

void script_read(char *text, Script *script)
{
    script->count = 0;
    do {
        char *line = take_line(&text);
        Statement *statement = &script->items[script->count++];
        *statement = (Statement){.word = strsep(&line, " ")};
        for (size_t i = 0; line && i < STATEMENT_NUMBERS; i++) {
            statement->numbers[i] = strtoull(line, &line, 0);
        }
    } while (*text && script->count < MAX_STATEMENTS);
}
