/* cmocka, with what it needs before it and the helpers that several tests share. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/arithmetic.h"
#include "core/base/error.h"

/* cmocka's failures jump out of the test, which the abort tells the static analyser. */
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* Fails with the message of the Error named `error` in the test. */
#define assert_ok(call) require(call, "%s: %s", #call, error.message)

#define assert_contains(text, part)                                                                \
    require(strstr(text, part), "\"%s\" lacks \"%s\"", (const char *)(text), part)

/* Unlike assert_float_equal, this works in double precision and fails on NaN. */
#define assert_near(got, expected, tolerance)                                                      \
    require(fabs((double)(got) - (double)(expected)) <= (tolerance), "%s is %.17g, not %.17g",     \
            #got, (double)(got), (double)(expected))

/* A long test takes every one of its cases under `./dev test --long`, and otherwise a sample. This
 * gives the step from one case to the next: 1, or `sample_step`. */
size_t long_test_step(size_t sample_step);

/* The path of a file or folder of the reference data. Skips the test if it is absent. */
void reference_path(const char *name, char path[PATH_MAX]);

/* Setup and teardown for a test whose state is the path of a new, empty folder. */
int make_scratch_folder(void **state);
int remove_scratch_folder(void **state);
#define scratch_test(test)                                                                         \
    cmocka_unit_test_setup_teardown(test, make_scratch_folder, remove_scratch_folder)

/* Writes a file below `folder`, making the folders in `name`. */
void write_file(const char *folder, const char *name, const char *text);
