#include "simulator/host/built_code.h"

#include <dlfcn.h>
#include <string.h>

void *built_code_load(const char *path, const char *symbol, Error *error)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *address = library ? dlsym(library, symbol) : NULL;
    if (!address) {
        const char *cause = dlerror();
        cause = cause ? cause : symbol;
        const char *undefined = strstr(cause, "undefined symbol");
        error_set(error, undefined ? ERROR_INVALID : ERROR_UNSUPPORTED, NULL,
                  "The built code cannot be loaded: %s", undefined ? undefined : cause);
    }
    return address;
}
