#include "history/profile/mangled_name.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each part of a name is its length and then its letters. A kernel is never a member of a class,
 * so its own name is the last part before any template arguments. */
bool mangled_plain_name(const char *symbol, char *name, size_t size)
{
    if (strncmp(symbol, "_Z", 2) != 0) {
        return false;
    }
    bool nested = symbol[2] == 'N', found = false;
    const char *at = symbol + 2 + nested;
    do {
        at += *at == 'L'; /* a static function */
        if (!isdigit((unsigned char)*at)) {
            break;
        }
        char *part = NULL;
        size_t length = strtoul(at, &part, 10);
        if (length == 0 || length > strlen(part)) {
            return false;
        }
        snprintf(name, size, "%.*s", (int)length, part);
        found = true;
        at = part + length;
    } while (nested);
    return found;
}
