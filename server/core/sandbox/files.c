#include "core/sandbox/files.h"

#include <fcntl.h>
#include <glob.h>
#include <libgen.h>
#include <limits.h>
#include <linux/landlock.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/base/arithmetic.h"

enum {
    /* Older kernel headers lack these two. */
    REFER = 1 << 13,
    TRUNCATE = 1 << 14,
    FIRST_VERSION_RIGHTS = REFER - 1,

    READ = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
    RUN = READ | LANDLOCK_ACCESS_FS_EXECUTE,
    WRITE = READ | LANDLOCK_ACCESS_FS_WRITE_FILE | TRUNCATE,
    CREATE = WRITE | LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_REMOVE_FILE,
    FOLDER_RIGHTS =
        LANDLOCK_ACCESS_FS_READ_DIR | LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_REMOVE_FILE,
};

typedef struct {
    const char *pattern;
    int compiler, user_code;
} SystemPath;

/* /usr, /usr/lib and /usr/local are not given whole, because settings and data are kept there too.
 * A rule for a link applies to the file that it leads to. */
static const SystemPath SYSTEM_PATHS[] = {
    {"/etc/ld.so.cache", READ, READ},
    {"{,/usr}/lib/{x86_64,aarch64}-linux-gnu", RUN, READ},
    {"{,/usr,/usr/local}/lib64", RUN, READ},
    {"/lib{,64}/ld-linux-{x86-64.so.2,aarch64.so.1}", RUN, RUN},
    {"/usr{,/local}/{lib,libexec}/gcc", RUN, READ},
    {"/usr{,/local}/include", READ, 0},
    {"/usr{,/local}/bin/{g++,c++,as,ld,ld.bfd,ld.gold,addr2line}", RUN, 0},
    {"/usr/lib/bfd-plugins", READ, 0},
    {"/dev/null", WRITE, 0},
};

typedef struct {
    int descriptor;
    uint64_t handled; /* the rights that this version of Landlock knows */
} Ruleset;

int files_landlock_version(void)
{
    return (int)syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

static bool allow(const Ruleset *ruleset, const char *path, uint64_t rights)
{
    int file = open(path, O_PATH | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISDIR(status.st_mode)) {
        rights &= ~(uint64_t)FOLDER_RIGHTS;
    }
    struct landlock_path_beneath_attr rule = {rights & ruleset->handled, file};
    bool added = syscall(SYS_landlock_add_rule, ruleset->descriptor, LANDLOCK_RULE_PATH_BENEATH,
                         &rule, 0) == 0;
    close(file);
    return added;
}

/* A path that cannot be added stays forbidden, so it is no error that a system lacks some. */
static void allow_system_paths(const Ruleset *ruleset, SandboxProfile profile)
{
    for (size_t row = 0; row < COUNT_OF(SYSTEM_PATHS); row++) {
        const SystemPath *path = &SYSTEM_PATHS[row];
        int rights = profile == SANDBOX_COMPILER ? path->compiler : path->user_code;
        glob_t found = {0};
        if (rights != 0 && glob(path->pattern, GLOB_BRACE, NULL, &found) == 0) {
            for (size_t i = 0; i < found.gl_pathc; i++) {
                allow(ruleset, found.gl_pathv[i], (uint64_t)rights);
            }
        }
        globfree(&found);
    }
}

static bool allow_paths(const Ruleset *ruleset, const Confinement *confinement, const char *program)
{
    allow_system_paths(ruleset, confinement->profile);
    if (!program) {
        /* A sanitizer reads these to write its report. */
        allow(ruleset, "/proc/self/maps", READ);
        allow(ruleset, "/proc/self/exe", READ);
    } else if (strchr(program, '/')) {
        allow(ruleset, program, LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE);
    }
    for (const char *const *path = confinement->readable; path && *path; path++) {
        if (!allow(ruleset, *path, READ)) {
            return false;
        }
    }
    return !confinement->scratch ||
           allow(ruleset, confinement->scratch,
                 confinement->profile == SANDBOX_COMPILER ? CREATE : WRITE);
}

int files_ruleset(const Confinement *confinement, const char *program)
{
    int version = files_landlock_version();
    if (version < 0) {
        return -1;
    }
    if (confinement->landlock_version > 0 && confinement->landlock_version < version) {
        version = confinement->landlock_version;
    }
    /* Later versions add sockets, signals and ioctl, which the seccomp filter refuses already. */
    struct landlock_ruleset_attr attributes = {.handled_access_fs = FIRST_VERSION_RIGHTS |
                                                                    (version >= 2 ? REFER : 0) |
                                                                    (version >= 3 ? TRUNCATE : 0)};
    Ruleset ruleset = {(int)syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0),
                       attributes.handled_access_fs};
    if (ruleset.descriptor >= 0 && !allow_paths(&ruleset, confinement, program)) {
        close(ruleset.descriptor);
        return -1;
    }
    return ruleset.descriptor;
}

static bool lies_within(const char *real_path, const char *folder)
{
    char real_folder[PATH_MAX];
    if (!realpath(folder, real_folder)) {
        return false;
    }
    size_t length = strlen(real_folder);
    return strncmp(real_path, real_folder, length) == 0 &&
           (real_path[length] == '/' || real_path[length] == '\0');
}

/* Like realpath, but the folders on the way need not exist. It gives the place that the path will
 * name once they are made. */
static bool resolve_future_path(const char *path, char real_path[PATH_MAX])
{
    if (!realpath(*path == '/' ? "/" : ".", real_path)) {
        return false;
    }
    while (*(path += strspn(path, "/"))) {
        int length = (int)strcspn(path, "/");
        char next[PATH_MAX];
        if (snprintf(next, sizeof next, "%s/%.*s", real_path, length, path) >= PATH_MAX) {
            return false;
        }
        if (!realpath(next, real_path)) {
            bool goes_up = length == 2 && strncmp(path, "..", 2) == 0;
            bool stays = length == 1 && *path == '.';
            snprintf(real_path, PATH_MAX, "%s",
                     goes_up ? dirname(dirname(next))
                     : stays ? dirname(next)
                             : next);
        }
        path += length;
    }
    return true;
}

bool sandbox_exposes(const char *path)
{
    char real_path[PATH_MAX];
    if (!resolve_future_path(path, real_path)) {
        return false;
    }
    bool exposed = false;
    for (size_t row = 0; row < COUNT_OF(SYSTEM_PATHS); row++) {
        glob_t found = {0};
        if (glob(SYSTEM_PATHS[row].pattern, GLOB_BRACE, NULL, &found) == 0) {
            for (size_t i = 0; i < found.gl_pathc; i++) {
                exposed = exposed || lies_within(real_path, found.gl_pathv[i]);
            }
        }
        globfree(&found);
    }
    return exposed;
}
