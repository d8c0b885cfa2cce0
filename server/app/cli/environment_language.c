#include "app/cli/environment_language.h"

#include <stdlib.h>
#include <string.h>

/* An empty variable counts as unset. */
static const char *variable_or(const char *name, const char *fallback)
{
    const char *value = getenv(name);
    return value && *value ? value : fallback;
}

Language environment_language(void)
{
    Language language = LANGUAGE_ENGLISH;
    const char *locale =
        variable_or("LC_ALL", variable_or("LC_MESSAGES", variable_or("LANG", "C")));
    if (strcmp(locale, "C") == 0 || strcmp(locale, "POSIX") == 0) {
        return language;
    }
    const char *name = variable_or("LANGUAGE", locale);
    while (*name && !language_find(name, &language)) {
        name += strcspn(name, ":");
        name += *name == ':';
    }
    return language;
}
