#include "app/settings/process.h"

#include <dirent.h>
#include <limits.h>
#include <malloc.h>
#include <pthread.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/base/arithmetic.h"

enum {
    MAPPED_FROM = 4 << 20, /* bytes; such a block goes back to the system when it is freed */
    MAPPED_UNDER_A_CAP = 256 << 10, /* freed blocks below this size still count against the cap */
    ARENAS_UNDER_A_CAP = 1,         /* each further one reserves 64 MiB of addresses */
    STACK_UNDER_A_CAP =
        2 << 20, /* bytes; what glibc gives a thread when `ulimit -s` is unlimited */
};

/* Columns of /proc/self/statm. */
enum {
    STATM_MAPPED = 0,
    STATM_RESIDENT = 1,
    STATM_DATA = 5,
};

static uint64_t soft_limit(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : UINT64_MAX;
}

/* UINT64_MAX if the file is absent, or says "max". */
static uint64_t read_limit(const char *path)
{
    char line[32] = "";
    FILE *file = fopen(path, "re");
    bool read = file && fgets(line, sizeof line, file);
    if (file) {
        fclose(file);
    }
    uint64_t limit = read ? strtoull(line, NULL, 10) : 0;
    return limit > 0 ? limit : UINT64_MAX;
}

/* The limits of all its ancestors apply to a group too. This overwrites `group`. */
static uint64_t group_limit(const char *root, char *group, const char *file)
{
    uint64_t least = UINT64_MAX;
    for (char *end = strchr(group, '\n'); end; end = strrchr(group, '/')) {
        char path[PATH_MAX];
        *end = '\0';
        snprintf(path, sizeof path, "%s%s/%s", root, group, file);
        least = smaller(least, read_limit(path));
    }
    return least;
}

static uint64_t cgroup_limit(void)
{
    static const struct {
        const char *prefix, *root, *file;
    } versions[] = {
        {"::", "/sys/fs/cgroup", "memory.max"},
        {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"},
    };
    uint64_t least = UINT64_MAX;
    FILE *groups = fopen("/proc/self/cgroup", "re");
    for (char line[PATH_MAX]; groups && fgets(line, sizeof line, groups);) {
        char *rest = line + strcspn(line, ":");
        for (size_t i = 0; i < COUNT_OF(versions); i++) {
            size_t length = strlen(versions[i].prefix);
            if (strncmp(rest, versions[i].prefix, length) == 0) {
                least =
                    smaller(least, group_limit(versions[i].root, rest + length, versions[i].file));
            }
        }
    }
    if (groups) {
        fclose(groups);
    }
    return least;
}

uint64_t process_memory_limit(void)
{
    uint64_t physical = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    return smaller(smaller(physical, cgroup_limit()),
                   smaller(soft_limit(RLIMIT_AS), soft_limit(RLIMIT_DATA)));
}

void process_tune_allocator(void)
{
#ifdef __GLIBC__
    bool capped = smaller(soft_limit(RLIMIT_AS), soft_limit(RLIMIT_DATA)) != RLIM_INFINITY;
    mallopt(M_MMAP_THRESHOLD, capped ? MAPPED_UNDER_A_CAP : MAPPED_FROM);
    mallopt(M_TRIM_THRESHOLD, capped ? MAPPED_UNDER_A_CAP : MAPPED_FROM);
    if (!capped) {
        return;
    }
    mallopt(M_ARENA_MAX, ARENAS_UNDER_A_CAP);
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_UNDER_A_CAP);
        pthread_setattr_default_np(&attributes);
        pthread_attr_destroy(&attributes);
    }
#endif
}

uint64_t process_claim_descriptors(uint64_t wanted)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < wanted) {
        limit.rlim_cur = smaller(wanted, limit.rlim_max);
        setrlimit(RLIMIT_NOFILE, &limit);
    }
    return soft_limit(RLIMIT_NOFILE);
}

static uint64_t statm_bytes(int column)
{
    char line[160] = "", *rest = line;
    FILE *file = fopen("/proc/self/statm", "re");
    if (!file) {
        return 0;
    }
    bool read = fgets(line, sizeof line, file) != NULL;
    fclose(file);
    uint64_t pages = 0;
    for (int i = 0; read && i <= column; i++) {
        pages = strtoull(rest, &rest, 10);
    }
    return pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

uint64_t process_resident_bytes(void)
{
    return statm_bytes(STATM_RESIDENT);
}

uint64_t process_mappable_bytes(void)
{
    return smaller(excess(soft_limit(RLIMIT_AS), statm_bytes(STATM_MAPPED)),
                   excess(soft_limit(RLIMIT_DATA), statm_bytes(STATM_DATA)));
}

uint64_t process_open_descriptors(void)
{
    DIR *folder = opendir("/proc/self/fd");
    if (!folder) {
        return 0;
    }
    uint64_t entries = 0;
    while (readdir(folder)) {
        entries++;
    }
    closedir(folder);
    return excess(entries, 3); /* ".", ".." and the folder's own descriptor are not counted. */
}

const char *process_home_folder(void)
{
    const char *home = getenv("HOME");
    if (home && *home) {
        return home;
    }
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_dir : "";
}
