#include "simulator/build/cache.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <nettle/base16.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "core/base/arithmetic.h"
#include "core/base/text.h"
#include "simulator/build/folder.h"

#define WORK_SUFFIX ".work"

enum {
    KEY_LENGTH = 2 * SHA256_DIGEST_SIZE,
    LOCK_RETRY_MICROSECONDS = 10000,
};

typedef struct {
    char name[KEY_LENGTH + 1];
    time_t used;
    uint64_t size;
} StoredEntry;

CacheKey cache_key_start(void)
{
    CacheKey key;
    sha256_init(&key);
    return key;
}

void cache_key_add(CacheKey *key, const void *bytes, size_t size)
{
    sha256_update(key, sizeof size, (const uint8_t *)&size);
    sha256_update(key, size, bytes);
}

void cache_key_add_string(CacheKey *key, const char *string)
{
    cache_key_add(key, string, strlen(string));
}

bool cache_fail(const Cache *cache, Error *error)
{
    return FAIL(error, errno == ENOSPC ? ERROR_FULL : ERROR_INTERNAL, NULL,
                "The build cache in %s cannot be used: %s.", cache->folder, strerror(errno));
}

bool cache_fail_time(Error *error)
{
    return FAIL(error, ERROR_BUSY, NULL, "The build was cancelled, or it ran out of time.");
}

bool cache_open(Cache *cache, const char *folder, uint64_t limit, Error *error)
{
    cache->limit = limit;
    snprintf(cache->folder, sizeof cache->folder, "%s", folder);
    for (char *slash = cache->folder; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(cache->folder, 0700);
        *slash = '/';
    }
    struct stat status;
    if ((mkdir(folder, 0700) != 0 && errno != EEXIST) || !realpath(folder, cache->folder) ||
        stat(cache->folder, &status) != 0) {
        return cache_fail(cache, error);
    }
    if (status.st_uid != geteuid() || (status.st_mode & (S_IWGRP | S_IWOTH))) {
        return FAIL(error, ERROR_INTERNAL, NULL,
                    "Other users can write to the build cache in %s. Choose a folder that only "
                    "you can write to.",
                    cache->folder);
    }
    return true;
}

/* Gives a descriptor that holds the lock, or -1. The lock may be won just after its last holder
 * removed the folder, and then it is worth nothing. */
static int try_lock(const char *folder)
{
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (lock < 0) {
        return -1;
    }
    struct stat held, named;
    if (flock(lock, LOCK_EX | LOCK_NB) == 0 && fstat(lock, &held) == 0 &&
        stat(folder, &named) == 0 && held.st_ino == named.st_ino) {
        return lock;
    }
    close(lock);
    return -1;
}

static int is_work_folder(const struct dirent *item)
{
    return strspn(item->d_name, "0123456789abcdef") == KEY_LENGTH &&
           strcmp(item->d_name + KEY_LENGTH, WORK_SUFFIX) == 0;
}

static int is_entry(const struct dirent *item)
{
    return strspn(item->d_name, "0123456789abcdef") == KEY_LENGTH && !item->d_name[KEY_LENGTH];
}

static void remove_leftovers(const Cache *cache)
{
    struct dirent **items = NULL;
    int count = scandir(cache->folder, &items, is_work_folder, NULL);
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX];
        int lock = folder_join(path, cache->folder, items[i]->d_name) ? try_lock(path) : -1;
        if (lock >= 0) {
            folder_remove(path);
            close(lock);
        }
        free(items[i]);
    }
    free(items);
}

static bool name_slot(const Cache *cache, CacheKey key, CacheSlot *slot)
{
    uint8_t digest[SHA256_DIGEST_SIZE];
    char name[KEY_LENGTH + sizeof WORK_SUFFIX] = "";
    sha256_digest(&key, sizeof digest, digest);
    base16_encode_update(name, sizeof digest, digest);
    bool fits = folder_join(slot->entry, cache->folder, name);
    memcpy(name + KEY_LENGTH, WORK_SUFFIX, sizeof WORK_SUFFIX);
    return fits && folder_join(slot->work, cache->folder, name) &&
           folder_join(slot->draft, slot->work, "draft") &&
           folder_join(slot->inputs, slot->work, "inputs");
}

static bool mark_used(const CacheSlot *slot)
{
    return utimensat(AT_FDCWD, slot->entry, NULL, 0) == 0;
}

/* A killed maker may have left files in the work folder. */
static CacheLookup start_work(const Cache *cache, const CacheSlot *slot, Error *error)
{
    if (mark_used(slot)) {
        cache_release(slot);
        return CACHE_FOUND;
    }
    remove_leftovers(cache);
    folder_remove(slot->draft);
    folder_remove(slot->inputs);
    if (mkdir(slot->draft, 0700) == 0 && mkdir(slot->inputs, 0700) == 0) {
        return CACHE_CLAIMED;
    }
    cache_fail(cache, error);
    cache_release(slot);
    return CACHE_FAILED;
}

CacheLookup cache_claim(const Cache *cache, CacheKey key, const TimeLimit *time_limit,
                        CacheSlot *slot, Error *error)
{
    bool named = name_slot(cache, key, slot);
    while (!named || !mark_used(slot)) {
        if (!named || (mkdir(slot->work, 0700) != 0 && errno != EEXIST)) {
            cache_fail(cache, error);
            return CACHE_FAILED;
        }
        slot->lock = try_lock(slot->work);
        if (slot->lock >= 0) {
            return start_work(cache, slot, error);
        }
        if (time_limit_reached(time_limit)) {
            cache_fail_time(error);
            return CACHE_FAILED;
        }
        usleep(LOCK_RETRY_MICROSECONDS);
    }
    return CACHE_FOUND;
}

static int compare_use(const void *a, const void *b)
{
    time_t first = ((const StoredEntry *)a)->used, second = ((const StoredEntry *)b)->used;
    return (first > second) - (first < second);
}

/* Fills `list` with StoredEntry values, and gives their total size. */
static uint64_t list_entries(const Cache *cache, Text *list)
{
    uint64_t total = 0;
    struct dirent **items = NULL;
    int count = scandir(cache->folder, &items, is_entry, NULL);
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX];
        struct stat status;
        if (folder_join(path, cache->folder, items[i]->d_name) && stat(path, &status) == 0) {
            StoredEntry entry = {.used = status.st_mtime, .size = folder_size(path)};
            memcpy(entry.name, items[i]->d_name, KEY_LENGTH);
            text_append(list, &entry, sizeof entry);
            total += entry.size;
        }
        free(items[i]);
    }
    free(items);
    return total;
}

/* The entry moves into the work folder first, so that nobody ever finds a part of it. */
static bool evict(const Cache *cache, const CacheSlot *slot, const StoredEntry *entry)
{
    char path[PATH_MAX], removed[PATH_MAX];
    struct stat status;
    if (!folder_join(path, cache->folder, entry->name) ||
        !folder_join(removed, slot->work, entry->name) || stat(path, &status) != 0 ||
        time(NULL) - status.st_mtime < CACHE_KEEP_SECONDS || rename(path, removed) != 0) {
        return false;
    }
    folder_remove(removed);
    return true;
}

static bool make_room(const Cache *cache, const CacheSlot *slot, Error *error)
{
    Text list = {0};
    uint64_t total = list_entries(cache, &list) + folder_size(slot->draft);
    StoredEntry *entries = (void *)list.data;
    size_t count = list.length / sizeof *entries;
    if (count > 0) {
        qsort(entries, count, sizeof *entries, compare_use);
    }
    for (size_t i = 0; i < count && total > cache->limit; i++) {
        total -= evict(cache, slot, &entries[i]) ? entries[i].size : 0;
    }
    text_free(&list);
    return total <= cache->limit ||
           FAIL(error, ERROR_FULL, NULL,
                "The build cache needs %ju MiB for the builds that are in use, but its limit is "
                "%ju MiB. Try again in a few minutes, or raise the limit.",
                (uintmax_t)((total + MIB - 1) / MIB), (uintmax_t)(cache->limit / MIB));
}

bool cache_publish(const Cache *cache, const CacheSlot *slot, Error *error)
{
    /* Makers take turns here, so that no two of them count on the same room. */
    int turn = open(cache->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (turn < 0) {
        return cache_fail(cache, error);
    }
    bool published =
        (flock(turn, LOCK_EX) == 0 || cache_fail(cache, error)) && make_room(cache, slot, error) &&
        ((rename(slot->draft, slot->entry) == 0 && mark_used(slot)) || cache_fail(cache, error));
    flock(turn, LOCK_UN);
    close(turn);
    return published;
}

void cache_release(const CacheSlot *slot)
{
    folder_remove(slot->work);
    close(slot->lock);
}
