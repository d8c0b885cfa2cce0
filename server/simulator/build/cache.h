/* A folder of finished builds, shared by threads and processes.
 *
 * An entry is a folder that is named by its key and never changes. It is made inside KEY.work,
 * which its maker keeps locked, and appears by one rename. So each entry is made once, and a work
 * folder that nobody has locked was left by a killed process and is removed. */
#pragma once

#include <limits.h>
#include <nettle/sha2.h>
#include <stdint.h>

#include "core/base/error.h"
#include "core/base/time_limit.h"

enum {
    CACHE_KEEP_SECONDS = 180, /* an entry stays at least this long after each use */
};

typedef struct {
    char folder[PATH_MAX]; /* absolute */
    uint64_t limit;        /* bytes in all entries */
} Cache;

typedef struct sha256_ctx CacheKey;

CacheKey cache_key_start(void);
void cache_key_add(CacheKey *key, const void *bytes, size_t size);
void cache_key_add_string(CacheKey *key, const char *string);

/* Makes the folder if it is missing. It must belong to this user, and no other may write it. */
bool cache_open(Cache *cache, const char *folder, uint64_t limit, Error *error);

typedef struct {
    char entry[PATH_MAX]; /* where the entry is, or will be */
    /* The rest is for the maker. Both folders are empty at first. */
    char draft[PATH_MAX];  /* becomes the entry */
    char inputs[PATH_MAX]; /* for the files that it is made from */
    char work[PATH_MAX];   /* holds these two */
    int lock;
} CacheSlot;

typedef enum {
    CACHE_FOUND,
    CACHE_CLAIMED, /* the caller fills the draft, may publish it, and must call cache_release */
    CACHE_FAILED,
} CacheLookup;

/* Waits while someone else is making the same entry. */
CacheLookup cache_claim(const Cache *cache, CacheKey key, const TimeLimit *time_limit,
                        CacheSlot *slot, Error *error);

/* Evicts the entries that were used longest ago, until the draft fits. */
bool cache_publish(const Cache *cache, const CacheSlot *slot, Error *error);
void cache_release(const CacheSlot *slot);

/* Fills the error from errno, and yields false. */
bool cache_fail(const Cache *cache, Error *error);

/* Fills the error for a build that ran out of time or was cancelled, and yields false. */
bool cache_fail_time(Error *error);
