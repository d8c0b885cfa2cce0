/* Runs a program as on a kernel that lacks one system call: without_call CALL PROGRAM [WORD]... */
#include <errno.h>
#include <seccomp.h>
#include <stdio.h>
#include <unistd.h>

int main(int count, char **arguments)
{
    scmp_filter_ctx filter = count > 2 ? seccomp_init(SCMP_ACT_ALLOW) : NULL;
    if (!filter ||
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), seccomp_syscall_resolve_name(arguments[1]),
                         0) != 0 ||
        seccomp_load(filter) != 0) {
        fputs("Usage: without_call CALL PROGRAM [WORD]...\n", stderr);
        return 2;
    }
    execvp(arguments[2], arguments + 2);
    perror(arguments[2]);
    return 2;
}
