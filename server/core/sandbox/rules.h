/* A confinement in the form that the kernel takes. This header is private to core/sandbox.
 *
 * Preparing allocates, so it is done before fork. The two steps that restrict make only system
 * calls, and are taken in the order given here. On failure errno says why. */
#pragma once

#include <linux/filter.h>

#include "core/sandbox/confinement.h"

typedef struct {
    int files;               /* a Landlock ruleset, or -1 */
    struct sock_fprog calls; /* a seccomp filter */
} Rules;

/* `program` is what will be executed under the rules, or NULL. Free the rules in either case. */
bool rules_prepare(const Confinement *confinement, const char *program, Rules *rules);
void rules_free(Rules *rules);

/* Gives up privileges and access to files. The descriptor of the ruleset may be closed after it. */
bool rules_restrict_files(const Rules *rules);
bool rules_restrict_calls(Rules *rules, const Confinement *confinement);

/* Lowers a resource limit for good. One that is already lower is kept. */
bool lower_limit(int resource, uint64_t limit);
