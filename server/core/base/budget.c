#include "core/base/budget.h"

#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

/* After this much is freed, glibc is told to give it back. It keeps small blocks otherwise. */
#define WORTH_TRIMMING (16 * MIB)

static uint64_t counted(uint64_t bytes)
{
    return excess(bytes, UNCOUNTED_BYTES);
}

/* Computes how much the budget's use would rise. Fails if it may not rise that much from `used`. */
static bool check_rise(const Lease *lease, uint64_t bytes, uint64_t used, uint64_t *rise,
                       Error *error)
{
    uint64_t limit = lease->budget->limit;
    uint64_t whole = lease->bytes + smaller(bytes, UINT64_MAX - lease->bytes);
    if (counted(whole) > limit) {
        return FAIL(error, ERROR_TOO_LARGE, NULL,
                    "This needs at least %ju MiB of memory, and the server has %ju MiB for all its "
                    "work. Ask for less, or raise {--max-memory}.",
                    divide_up(whole, MIB), limit / MIB);
    }
    *rise = counted(whole) - counted(lease->bytes);
    return *rise <= excess(limit, used) ||
           FAIL(error, ERROR_BUSY, NULL,
                "This needs at least %ju MiB of memory, and other work holds too much of the "
                "server's %ju MiB. Try again shortly.",
                divide_up(whole, MIB), limit / MIB);
}

bool lease_check(const Lease *lease, uint64_t bytes, Error *error)
{
    return !lease || !lease->budget ||
           check_rise(lease, bytes, atomic_load(&lease->budget->used), &(uint64_t){0}, error);
}

bool lease_take(Lease *lease, uint64_t bytes, Error *error)
{
    if (!lease || !lease->budget) {
        return true;
    }
    uint64_t used = atomic_load(&lease->budget->used), rise = 0;
    do {
        if (!check_rise(lease, bytes, used, &rise, error)) {
            return false;
        }
    } while (rise > 0 && !atomic_compare_exchange_weak(&lease->budget->used, &used, used + rise));
    lease->bytes += bytes;
    return true;
}

void lease_set(Lease *lease, uint64_t bytes)
{
    if (!lease || !lease->budget) {
        return;
    }
#ifdef __GLIBC__
    if (excess(lease->bytes, bytes) >= WORTH_TRIMMING) {
        malloc_trim(0);
    }
#endif
    if (counted(bytes) != counted(lease->bytes)) {
        atomic_fetch_add(&lease->budget->used, counted(bytes) - counted(lease->bytes)); /* wraps */
    }
    lease->bytes = bytes;
}
