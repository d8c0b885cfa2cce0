#include "core/sandbox/confinement.h"

#include <errno.h>
#include <linux/seccomp.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/sandbox/files.h"
#include "core/sandbox/rules.h"

static bool explain_missing_landlock(int cause, Error *error)
{
    if (cause == ENOSYS) {
        return FAIL(error, ERROR_UNSUPPORTED, NULL,
                    "The sandbox needs Landlock, which this system lacks. Landlock is part of "
                    "Linux 5.13 and later.");
    }
    if (cause == EOPNOTSUPP) {
        return FAIL(error, ERROR_UNSUPPORTED, NULL,
                    "The sandbox needs Landlock, which is turned off. Add landlock to the kernel's "
                    "lsm= boot option.");
    }
    return FAIL(error, ERROR_UNSUPPORTED, NULL,
                "The sandbox may not use Landlock: %s. Allow the landlock system calls in the "
                "service or the container.",
                strerror(cause));
}

bool sandbox_works(Error *error)
{
    if (files_landlock_version() < 0) {
        return explain_missing_landlock(errno, error);
    }
    uint32_t action = SECCOMP_RET_USER_NOTIF;
    if (syscall(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &action) != 0) {
        return FAIL(error, ERROR_UNSUPPORTED, NULL,
                    "The sandbox may not use seccomp: %s. Allow the seccomp system call in the "
                    "service or the container.",
                    strerror(errno));
    }
    return true;
}

bool sandbox_enter(const Confinement *confinement, Error *error)
{
    if (!sandbox_works(error)) {
        return false;
    }
    Rules rules;
    bool entered = rules_prepare(confinement, NULL, &rules) && rules_restrict_files(&rules) &&
                   rules_restrict_calls(&rules, confinement);
    if (!entered) {
        error_set(error, ERROR_INTERNAL, NULL, "The sandbox could not be set up: %s.",
                  strerror(errno));
    }
    rules_free(&rules);
    return entered;
}
