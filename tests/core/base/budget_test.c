#include "support/test.h"

#include "core/base/budget.h"
#include "core/base/pool.h"

static void what_cannot_fit_now_is_told_from_what_never_could(void **state)
{
    (void)state;
    Budget budget = {.limit = 10 * MIB};
    Lease first = {.budget = &budget}, second = first;
    Error error;
    assert_ok(lease_take(&first, 10 * MIB + UNCOUNTED_BYTES, &error));
    assert_false(lease_take(&second, MIB, &error));
    assert_int_equal(error.kind, ERROR_BUSY);
    for (uint64_t more = 1; more != 0; more <<= 21) {
        assert_false(lease_take(&first, more, &error));
        assert_int_equal(error.kind, ERROR_TOO_LARGE);
    }
    assert_false(lease_take(&first, UINT64_MAX, &error));
    lease_set(&first, 0);
    assert_ok(lease_check(&second, 10 * MIB, &error));
    assert_int_equal(budget.used, 0);
}

static void an_overdrawn_budget_still_grants_small_leases(void **state)
{
    (void)state;
    Budget budget = {.limit = MIB};
    Lease large = {.budget = &budget}, small = large;
    Error error;
    lease_set(&large, 3 * MIB);
    assert_ok(lease_take(&small, UNCOUNTED_BYTES, &error));
    assert_false(lease_take(&small, 1, &error));
    lease_set(&small, 0);
    lease_set(&large, 0);
    assert_int_equal(budget.used, 0);
}

typedef struct {
    Budget budget;
    atomic_uint granted;
} Contest;

static void compete(void *context, unsigned worker, size_t item)
{
    (void)worker, (void)item;
    Contest *contest = context;
    Lease lease = {.budget = &contest->budget};
    contest->granted += lease_take(&lease, UNCOUNTED_BYTES + 1, &(Error){0});
}

static void threads_are_granted_the_limit_and_no_more(void **state)
{
    (void)state;
    Contest contest = {.budget.limit = 100000};
    Pool *pool = pool_create(4);
    pool_run(pool, 101000, compete, &contest);
    pool_destroy(pool);
    assert_int_equal(contest.granted, 100000);
    assert_int_equal(contest.budget.used, 100000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_cannot_fit_now_is_told_from_what_never_could),
        cmocka_unit_test(an_overdrawn_budget_still_grants_small_leases),
        cmocka_unit_test(threads_are_granted_the_limit_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
