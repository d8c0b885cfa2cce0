#include "core/sandbox/spawn.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/base/arithmetic.h"
#include "core/sandbox/forks.h"

enum {
    EXIT_NOT_EXECUTED = 127,
    STANDARD_DESCRIPTORS = 3,
};

static bool open_channels(const Command *command, bool takes_turns, Channels *channels)
{
    *channels = (Channels){.input = memfd_create("input", MFD_CLOEXEC | MFD_ALLOW_SEALING),
                           .output = {-1, -1},
                           .forks = {-1, -1},
                           .turns = {-1, -1},
                           .lifeline = {-1, -1},
                           .failure = MAP_FAILED,
                           .rules.files = -1};
    size_t size = command->input_size;
    if (channels->input < 0 ||
        (size > 0 && pwrite(channels->input, command->input, size, 0) != (ssize_t)size) ||
        fcntl(channels->input, F_ADD_SEALS, F_SEAL_GROW | F_SEAL_WRITE) != 0 ||
        pipe2(channels->output, O_CLOEXEC) != 0 || pipe2(channels->lifeline, O_CLOEXEC) != 0 ||
        (takes_turns && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channels->turns) != 0)) {
        return false;
    }
    const Confinement *confinement = command->confinement;
    if (confinement &&
        (!rules_prepare(confinement, command->arguments[0], &channels->rules) ||
         (confinement->profile == SANDBOX_COMPILER &&
          socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, channels->forks) != 0))) {
        return false;
    }
    channels->failure = mmap(NULL, sizeof(ProcessResult), PROT_READ | PROT_WRITE,
                             MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return channels->failure != MAP_FAILED;
}

void close_file(int *file)
{
    if (*file >= 0) {
        close(*file);
        *file = -1;
    }
}

void close_channels(Channels *channels)
{
    close_file(&channels->input);
    for (int side = 0; side < 2; side++) {
        close_file(&channels->output[side]);
        close_file(&channels->forks[side]);
        close_file(&channels->turns[side]);
        close_file(&channels->lifeline[side]);
    }
    if (channels->failure != MAP_FAILED) {
        munmap(channels->failure, sizeof(ProcessResult));
    }
    rules_free(&channels->rules);
}

/* The functions from here to `execute` run between fork and exec in a threaded process, so they
 * make only system calls. */

static void close_from(int first)
{
    if (syscall(SYS_close_range, first, ~0U, 0) == 0) {
        return;
    }
    struct rlimit files = {0}; /* Linux has close_range from 5.9. */
    getrlimit(RLIMIT_NOFILE, &files);
    for (rlim_t file = (rlim_t)first; file < smaller(files.rlim_cur, MIB); file++) {
        close((int)file);
    }
}

/* Each descriptor is first copied out of the way, since it may stand where another must go. */
static bool arrange_descriptors(const Command *command, const Channels *channels)
{
    int sources[STANDARD_DESCRIPTORS + MAX_PASSED_DESCRIPTORS + 1] = {
        channels->input, channels->output[1], channels->output[1]};
    int count = STANDARD_DESCRIPTORS;
    for (size_t i = 0; i < command->descriptor_count; i++) {
        sources[count++] = command->descriptors[i];
    }
    if (channels->turns[1] >= 0) {
        sources[count++] = channels->turns[1];
    }
    for (int i = 0; i < count; i++) {
        sources[i] = fcntl(sources[i], F_DUPFD, count);
        if (sources[i] < 0) {
            return false;
        }
    }
    for (int i = 0; i < count; i++) {
        if (dup2(sources[i], i) < 0) {
            return false;
        }
    }
    close_from(count);
    return true;
}

/* PR_SET_PDEATHSIG does not reach the programs that the child starts, such as a compiler's helpers.
 * But when one end of a pipe closes, Linux signals the owner of the other, and both ends close when
 * the server dies. */
static void tie_group(const int lifeline[2])
{
    for (int side = 0; side < 2; side++) {
        if (fcntl(lifeline[side], F_SETOWN, -getpid()) == 0 &&
            fcntl(lifeline[side], F_SETSIG, SIGKILL) == 0) {
            fcntl(lifeline[side], F_SETFL, O_ASYNC);
        }
    }
}

static bool set_limits(const Command *command)
{
    /* This ends a compiler's helpers on a system where tie_group has no effect. */
    double seconds = (command->time_limit->deadline_ms - clock_wall_ms()) / 1e3;
    bool timed = command->confinement && seconds >= 0 && seconds < INT32_MAX;
    return lower_limit(RLIMIT_CORE, 0) && lower_limit(RLIMIT_AS, command->memory_limit) &&
           (!timed || lower_limit(RLIMIT_CPU, (uint64_t)seconds + 2));
}

static bool prepare_child(const Command *command, Channels *channels, pid_t parent)
{
    sigset_t none;
    sigemptyset(&none);
    const Confinement *confinement = command->confinement;
    tie_group(channels->lifeline);
    return prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent && setpgid(0, 0) == 0 &&
           sigprocmask(SIG_SETMASK, &none, NULL) == 0 &&
           (!command->folder || chdir(command->folder) == 0) &&
           (!confinement || rules_restrict_files(&channels->rules)) &&
           (channels->forks[1] < 0 || forks_hand_over(channels->forks[1])) &&
           arrange_descriptors(command, channels) && set_limits(command) &&
           (!confinement || rules_restrict_calls(&channels->rules, confinement));
}

static _Noreturn void execute(const Command *command, Channels *channels, pid_t parent)
{
    char *const empty[] = {NULL};
    char *const *inherited = command->confinement ? empty : environ;
    bool prepared = prepare_child(command, channels, parent);
    if (prepared) {
        execvpe(command->arguments[0], (char *const *)command->arguments,
                command->environment ? (char *const *)command->environment : inherited);
    }
    *channels->failure =
        (ProcessResult){prepared ? PROCESS_NOT_EXECUTED : PROCESS_NOT_CREATED, errno};
    _exit(EXIT_NOT_EXECUTED);
}

pid_t spawn(const Command *command, bool takes_turns, Channels *channels)
{
    assert(command->descriptor_count <= MAX_PASSED_DESCRIPTORS);
    pid_t parent = getpid(), child = open_channels(command, takes_turns, channels) ? fork() : -1;
    if (child == 0) {
        execute(command, channels, parent);
    }
    if (child > 0) {
        close_file(&channels->output[1]);
        close_file(&channels->forks[1]);
        close_file(&channels->turns[1]);
    }
    return child;
}
