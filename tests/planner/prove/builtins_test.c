/* Proves every built-in comparison that declares itself exact, on every family, type and mode, and
 * with integers that wrap and that clamp where that is not documented. Each distinct lowered
 * program is proved once: by Z3, or with --search by running every pair. Unless the tests are long
 * ones, Z3 gets a sample of the programs. */
#include "core/base/cpu.h"
#include "planner/prove/search.h"
#include "planner/prove/smt.h"
#include "support/kernels.h"
#include "support/solver.h"

#include <stdio.h>

enum {
    MAX_DISTINCT = 1024
};

typedef struct {
    Program program;
    Claim claim;
    Text text;
    char name[160];
    ClassResult classes[CLASS_COUNT];
} Entry;

typedef struct {
    Entry *entries;
    size_t count, claims;
    size_t step; /* from one entry that is proved to the next */
} Entries;

/* What differs only in its comments is the same program. */
static Text without_comments(const Claim *claim)
{
    Text text = {0}, bare = {0};
    smt_write_question(claim, CLASS_COUNT, &text);
    for (char *rest = text.data, *line; (line = strsep(&rest, "\n"));) {
        text_add(&bare, *line == ';' ? "" : line);
    }
    text_free(&text);
    return bare;
}

static void add_entry(Entries *all, const Builtin *recipe, const Target *target, ValueRules rules)
{
    require(all->count < MAX_DISTINCT, "too many programs");
    Entry *entry = &all->entries[all->count];
    Error error;
    assert_ok(builtin_lower(recipe, target, &entry->program, &error));
    entry->claim = (Claim){&entry->program, target->op, target->dtype, rules, target->chip};
    entry->text = without_comments(&entry->claim);
    snprintf(entry->name, sizeof entry->name, "%s %s of %s on %s%s%s", recipe->method,
             operator_name(target->op), dtype_name(target->dtype), target->chip->name,
             target->saturate ? ", saturating" : "",
             value_rules_saturate(rules, DTYPE_INT32) ? ", clamping" : "");
    all->claims++;
    for (size_t i = 0; i < all->count; i++) {
        if (strcmp(text_string(&all->entries[i].text), text_string(&entry->text)) == 0) {
            text_free(&entry->text);
            return;
        }
    }
    all->count++;
}

static void add_target(Entries *all, const Library *library, const Target *target)
{
    size_t count = 0;
    const Name *methods = library_methods(library, &count);
    for (size_t i = 0; i < count && target_check(target, &(Error){0}); i++) {
        const Builtin *recipe = library_offers(library, target, methods[i].name);
        if (recipe && builtin_is_exact(recipe, target)) {
            ValueRules rules = target_value_rules(target);
            add_entry(all, recipe, target, rules);
            if (rules.uncertain) {
                add_entry(all, recipe, target, value_rules_clamping(rules));
            }
        }
    }
}

static Entries collect(const World *world, unsigned widest)
{
    Entries all = {.entries = calloc(MAX_DISTINCT, sizeof(Entry)), .step = 1};
    require(all.entries, "out of memory");
    for (size_t i = 0; i < COUNT_OF(family_chips); i++) {
        Chip chip = chip_named(world, family_chips[i]);
        for (Operator op = 0; op < OP_COMPARISON_COUNT; op++) {
            for (DType dtype = 0; dtype < DTYPE_INPUT_COUNT; dtype++) {
                for (int saturate = 0; saturate < 2 && dtype_size(dtype) <= widest; saturate++) {
                    if (family_saturates(chip.family, saturate) == saturate) {
                        add_target(&all, world->recipes, &(Target){&chip, op, dtype, saturate});
                    }
                }
            }
        }
    }
    return all;
}

static void assert_all_exact(Entries *all)
{
    for (Entry *entry = all->entries; entry < all->entries + all->count; entry++) {
        bool proved = (size_t)(entry - all->entries) % all->step == 0;
        for (InputClass each = 0; proved && each < claim_class_count(&entry->claim); each++) {
            const ClassResult *result = &entry->classes[each];
            require(result->verdict == VERDICT_EXACT, "%s is %s for %s pairs (0x%jx, 0x%jx). %s",
                    entry->name, verdict_name(result->verdict), class_name(each),
                    result->counterexample.x1, result->counterexample.x2, result->reason);
        }
        text_free(&entry->text);
    }
    free(all->entries);
    assert_true(all->count > 100);
    print_message("%zu claims make %zu distinct programs, of which %zu were proved exact\n",
                  all->claims, all->count, divide_up(all->count, all->step));
}

static void ask_solver(void *context, unsigned worker, size_t index)
{
    (void)worker;
    Entries *all = context;
    Entry *entry = &all->entries[index * all->step];
    TimeLimit time_limit = test_time_limit();
    solver_decide(&test_solver, &entry->claim, CLASS_COUNT, &time_limit, entry->classes);
}

static void z3_proves_them(void **state)
{
    need_solver();
    Entries all = collect(*state, sizeof(Bits));
    Pool *pool = pool_create(cpu_count());
    all.step = long_test_step(17);
    pool_run(pool, divide_up(all.count, all.step), ask_solver, &all);
    pool_destroy(pool);
    assert_all_exact(&all);
}

static void every_pair_is_right(void **state)
{
    Entries all = collect(*state, sizeof(uint16_t));
    Pool *pool = pool_create(cpu_count());
    for (size_t i = 0; i < all.count; i++) {
        Entry *entry = &all.entries[i];
        TimeLimit time_limit = test_time_limit();
        Error error;
        print_message("%zu of %zu: %s\n", i + 1, all.count, entry->name);
        assert_ok(search_all_pairs(&entry->claim, pool, &time_limit, entry->classes, &error));
    }
    pool_destroy(pool);
    assert_all_exact(&all);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest by_solver[] = {cmocka_unit_test(z3_proves_them)};
    const struct CMUnitTest by_search[] = {cmocka_unit_test(every_pair_is_right)};
    return argc > 1 && strcmp(argv[1], "--search") == 0
               ? cmocka_run_group_tests(by_search, load_world, unload_world)
               : cmocka_run_group_tests(by_solver, load_world, unload_world);
}
