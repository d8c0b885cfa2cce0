#include "simulator/build/cache.h"

#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

#include "simulator/build/folder.h"
#include "support/test.h"

static CacheLookup claim(const Cache *cache, const char *name, CacheSlot *slot)
{
    Error error;
    CacheKey key = cache_key_start();
    cache_key_add_string(&key, name);
    return cache_claim(cache, key, &(TimeLimit){0}, slot, &error);
}

/* Each entry has ten bytes. */
static bool add(const Cache *cache, const char *name, CacheSlot *slot)
{
    Error error;
    assert_int_equal(claim(cache, name, slot), CACHE_CLAIMED);
    write_file(slot->draft, "file", "0123456789");
    bool published = cache_publish(cache, slot, &error);
    cache_release(slot);
    return published;
}

static void only_entries_that_are_out_of_use_are_evicted(void **state)
{
    Error error;
    Cache cache;
    CacheSlot first, other;
    assert_ok(cache_open(&cache, *state, 25, &error));
    assert_true(add(&cache, "a", &first) && add(&cache, "b", &other));
    assert_false(add(&cache, "c", &other));
    assert_int_equal(utime(first.entry, &(struct utimbuf){1, 1}), 0);
    assert_true(add(&cache, "c", &other));
    assert_int_equal(claim(&cache, "b", &other), CACHE_FOUND);
    assert_int_equal(folder_size(*state), 20);
}

static void work_is_kept_while_its_maker_lives(void **state)
{
    Error error;
    Cache cache;
    CacheSlot held, other;
    assert_ok(cache_open(&cache, *state, 100, &error));
    assert_int_equal(claim(&cache, "a", &held), CACHE_CLAIMED);
    assert_int_equal(claim(&cache, "a", &other), CACHE_FAILED);
    assert_true(add(&cache, "b", &other));
    assert_int_equal(access(held.draft, F_OK), 0);
    close(held.lock); /* as when its process is killed */
    assert_true(add(&cache, "c", &other));
    assert_int_not_equal(access(held.work, F_OK), 0);
}

static void links_and_shared_folders_are_refused(void **state)
{
    Error error;
    Cache cache;
    char file[PATH_MAX], alias[PATH_MAX];
    write_file(*state, "file", "0123456789");
    assert_true(folder_join(file, *state, "file") && folder_join(alias, *state, "alias"));
    assert_int_equal(symlink(file, alias), 0);
    assert_false(folder_copy_in(*state, "copy", alias, 10));
    assert_false(folder_copy_in(*state, "copy", file, 9));
    assert_true(folder_copy_in(*state, "copy", file, 10));
    assert_int_equal(chmod(*state, 0777), 0);
    assert_false(cache_open(&cache, *state, 100, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(only_entries_that_are_out_of_use_are_evicted),
        scratch_test(work_is_kept_while_its_maker_lives),
        scratch_test(links_and_shared_folders_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
