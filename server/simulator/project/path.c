#include "simulator/project/path.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

#include "core/base/arithmetic.h"
#include "core/base/utf8.h"

#define SEPARATORS "/\\"

static bool is_absolute(const char *name)
{
    return strspn(name, SEPARATORS) > 0 || (isalpha((unsigned char)name[0]) && name[1] == ':');
}

/* False if the path has no room for it. */
static bool add_part(char path[PROJECT_PATH_SIZE], const char *part, size_t length)
{
    size_t used = strlen(path);
    if (used > 0) {
        path[used++] = '/';
    }
    for (const char *end = part + length; part < end;) {
        if (used + sizeof "%FF" + 1 > PROJECT_PATH_SIZE) {
            return false;
        }
        unsigned char byte = (unsigned char)*part;
        bool fits_include = !iscntrl(byte) && byte != '"';
        size_t size = fits_include ? utf8_character_length(part, (size_t)(end - part)) : 0;
        used += (size_t)(size > 0 ? snprintf(path + used, size + 1, "%.*s", (int)size, part)
                                  : snprintf(path + used, sizeof "%FF", "%%%02X", byte));
        part += larger(size, 1);
    }
    return true;
}

static bool is_word(const char *part, size_t length, const char *word)
{
    return length == strlen(word) && memcmp(part, word, length) == 0;
}

static bool follow(char path[PROJECT_PATH_SIZE], const char *name, bool may_climb)
{
    while (*(name += strspn(name, SEPARATORS))) {
        size_t length = strcspn(name, SEPARATORS);
        if (is_word(name, length, "..")) {
            if (!may_climb || !*path) {
                return false;
            }
            char *slash = strrchr(path, '/');
            *(slash ? slash : path) = '\0';
        } else if (!is_word(name, length, ".") && !add_part(path, name, length)) {
            return false;
        }
        name += length;
    }
    return true;
}

bool path_clean(const char *name, char path[PROJECT_PATH_SIZE], Error *error)
{
    *path = '\0';
    if (!is_absolute(name) && follow(path, name, false)) {
        return true;
    }
    char shown[PROJECT_PATH_SIZE] = "";
    add_part(shown, name, strnlen(name, 100));
    if (is_absolute(name) || strstr(name, "..")) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "The path %s leads out of the upload. Use paths that are relative to the "
                    "operator's folder and have no \"..\".",
                    shown);
    }
    return FAIL(error, ERROR_INVALID, NULL, "The path that starts with %s is too long.", shown);
}

bool path_resolve(const char *folder, const char *name, char path[PROJECT_PATH_SIZE])
{
    snprintf(path, PROJECT_PATH_SIZE, "%s", folder);
    return !is_absolute(name) && follow(path, name, true);
}

void path_folder(const char *path, char folder[PROJECT_PATH_SIZE])
{
    const char *slash = strrchr(path, '/');
    snprintf(folder, PROJECT_PATH_SIZE, "%.*s", slash ? (int)(slash - path) : 0, path);
}

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_below(const char *folder, const char *path)
{
    size_t length = strlen(folder);
    if (length == 0) {
        return path;
    }
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

bool path_is_skipped(const char *path)
{
    static const char *const generated[] = {"build",        "build_out",       "CMakeFiles",
                                            "__MACOSX",     "_CPack_Packages", "__pycache__",
                                            "node_modules", "site-packages"};
    while (*path) {
        size_t length = strcspn(path, "/");
        for (size_t i = 0; i < COUNT_OF(generated); i++) {
            if (*path == '.' || is_word(path, length, generated[i])) {
                return true;
            }
        }
        path += length + (path[length] == '/');
    }
    return false;
}

FileRole path_role(const char *path)
{
    static const struct {
        const char *pattern;
        FileRole role;
    } roles[] = {
        {"*.cpp", ROLE_SOURCE},         {"*.cc", ROLE_SOURCE},
        {"*.cxx", ROLE_SOURCE},         {"*.asc", ROLE_SOURCE},
        {"*.cce", ROLE_SOURCE},         {"*.h", ROLE_HEADER},
        {"*.hpp", ROLE_HEADER},         {"*.hh", ROLE_HEADER},
        {"*.hxx", ROLE_HEADER},         {"*.inc", ROLE_HEADER},
        {"*.inl", ROLE_HEADER},         {"*.tpp", ROLE_HEADER},
        {"*.ipp", ROLE_HEADER},         {"*.def", ROLE_HEADER},
        {"CMakeLists.txt", ROLE_BUILD}, {"CMakePresets.json", ROLE_BUILD},
        {"*.cmake", ROLE_BUILD},        {"Makefile", ROLE_BUILD},
        {"build.sh", ROLE_BUILD},       {"run.sh", ROLE_BUILD},
        {"*.json", ROLE_SUPPORT},       {"*.py", ROLE_SUPPORT},
        {"*.ini", ROLE_SUPPORT},
    };
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        if (fnmatch(roles[i].pattern, path_base(path), 0) == 0) {
            return roles[i].role;
        }
    }
    return ROLE_NONE;
}
