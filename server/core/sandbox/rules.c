#include "core/sandbox/rules.h"

#include <linux/capability.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/base/arithmetic.h"
#include "core/sandbox/calls.h"
#include "core/sandbox/files.h"

enum {
    MAX_OPEN_FILES = 128,
    MAX_PENDING_SIGNALS = 4096, /* Each timer counts as one, and takes the kernel's memory. */
};

bool rules_prepare(const Confinement *confinement, const char *program, Rules *rules)
{
    *rules = (Rules){.files = files_ruleset(confinement, program)};
    bool may_execute = program || confinement->profile == SANDBOX_COMPILER;
    return rules->files >= 0 && calls_prepare(confinement->profile, may_execute, &rules->calls);
}

void rules_free(Rules *rules)
{
    if (rules->files >= 0) {
        close(rules->files);
    }
    free(rules->calls.filter);
}

/* Root could otherwise raise its limits. It keeps only the right to ignore the owners of files,
 * so that it can use a project in someone's home. Landlock binds it all the same. */
static bool drop_capabilities(void)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct held[_LINUX_CAPABILITY_U32S_3] = {0};
    if (syscall(SYS_capget, &header, held) != 0) {
        return false;
    }
    uint32_t kept = held[0].permitted & CAP_TO_MASK(CAP_DAC_OVERRIDE);
    struct __user_cap_data_struct wanted[_LINUX_CAPABILITY_U32S_3] = {
        {.effective = kept, .permitted = kept}};
    return (held[0].permitted == kept && held[1].permitted == 0) ||
           syscall(SYS_capset, &header, wanted) == 0;
}

bool rules_restrict_files(const Rules *rules)
{
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && drop_capabilities() &&
           syscall(SYS_landlock_restrict_self, rules->files, 0) == 0;
}

bool rules_restrict_calls(Rules *rules, const Confinement *confinement)
{
    struct rlimit memory;
    return getrlimit(RLIMIT_AS, &memory) == 0 &&
           lower_limit(RLIMIT_FSIZE,
                       confinement->scratch_limit ? confinement->scratch_limit : memory.rlim_cur) &&
           lower_limit(RLIMIT_NOFILE, MAX_OPEN_FILES) &&
           lower_limit(RLIMIT_SIGPENDING, MAX_PENDING_SIGNALS) && lower_limit(RLIMIT_CORE, 0) &&
           calls_restrict(&rules->calls);
}

bool lower_limit(int resource, uint64_t limit)
{
    struct rlimit now;
    return getrlimit(resource, &now) == 0 &&
           setrlimit(resource, &(struct rlimit){smaller(now.rlim_cur, limit),
                                                smaller(now.rlim_max, limit)}) == 0;
}
