#include "core/sandbox/process.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/arithmetic.h"
#include "core/sandbox/forks.h"
#include "core/sandbox/rules.h"

enum {
    LIMIT_CHECK_MS = 20,
    EXIT_POLL_MS = 1, /* only before Linux 5.3, which cannot announce that a child has ended */
    EXIT_NOT_EXECUTED = 127,
    STANDARD_DESCRIPTORS = 3,
    FILE_OVERHEAD = 4096, /* Each file counts this much more, so that empty ones are limited too. */
};

/* What the parent and the child share. */
typedef struct {
    int input;              /* a file in memory, so that neither side can block the other */
    int output[2];          /* a pipe */
    int forks[2];           /* sockets, over which a compiler hands in its fork listener */
    ProcessResult *failure; /* shared memory, where the child says why it did not run the program */
    Rules rules;
} Channels;

/* On failure errno says why. The channels must be closed in either case. */
static bool open_channels(const Command *command, Channels *channels)
{
    *channels = (Channels){.input = memfd_create("input", MFD_CLOEXEC | MFD_ALLOW_SEALING),
                           .output = {-1, -1},
                           .forks = {-1, -1},
                           .failure = MAP_FAILED,
                           .rules.files = -1};
    size_t size = command->input_size;
    if (channels->input < 0 ||
        (size > 0 && pwrite(channels->input, command->input, size, 0) != (ssize_t)size) ||
        fcntl(channels->input, F_ADD_SEALS, F_SEAL_GROW | F_SEAL_WRITE) != 0 ||
        pipe2(channels->output, O_CLOEXEC) != 0) {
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

static void close_file(int *file)
{
    if (*file >= 0) {
        close(*file);
        *file = -1;
    }
}

static void close_channels(Channels *channels)
{
    close_file(&channels->input);
    for (int side = 0; side < 2; side++) {
        close_file(&channels->output[side]);
        close_file(&channels->forks[side]);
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
    int sources[STANDARD_DESCRIPTORS + MAX_PASSED_DESCRIPTORS] = {
        channels->input, channels->output[1], channels->output[1]};
    int count = STANDARD_DESCRIPTORS + (int)command->descriptor_count;
    for (int i = 0; i < count; i++) {
        int source =
            i < STANDARD_DESCRIPTORS ? sources[i] : command->descriptors[i - STANDARD_DESCRIPTORS];
        sources[i] = fcntl(source, F_DUPFD, count);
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

static bool set_limits(const Command *command)
{
    /* This ends a compiler's helper programs if the server is killed before it can end them. */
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

/* The child is not collected yet, so its id cannot pass to another process. */
static bool has_ended(pid_t child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

/* Confined code cannot create folders, so only the files at the top are counted. */
static bool scratch_is_overfull(const Confinement *confinement)
{
    bool limited = confinement && confinement->scratch && confinement->scratch_limit > 0;
    DIR *folder = limited ? opendir(confinement->scratch) : NULL;
    if (!folder) {
        return false;
    }
    uint64_t used = 0;
    for (struct dirent *entry; used <= confinement->scratch_limit && (entry = readdir(folder));) {
        struct stat file;
        if (fstatat(dirfd(folder), entry->d_name, &file, AT_SYMLINK_NOFOLLOW) == 0 &&
            S_ISREG(file.st_mode)) {
            used += (uint64_t)file.st_size + FILE_OVERHEAD;
        }
    }
    closedir(folder);
    return used > confinement->scratch_limit;
}

/* Returns false if there is more output than `room`. The pipe is closed at its end. */
static bool read_output(int *pipe, size_t *room, Text *output)
{
    char bytes[16384];
    ssize_t count = read(*pipe, bytes, sizeof bytes);
    if (count <= 0) {
        close_file(pipe);
        return true;
    }
    size_t kept = smaller((size_t)count, *room);
    text_append(output, bytes, kept);
    *room -= kept;
    return kept == (size_t)count;
}

/* Serves the child until it has ended, which gives PROCESS_EXITED, or a limit is reached.
 * `ending` becomes readable when the child ends, and is -1 if the kernel has no such thing. */
static ProcessEnd watch(const Command *command, Channels *channels, pid_t child, int ending,
                        Text *output)
{
    size_t room = command->output_limit;
    Forks forks = {.source = &channels->forks[0]};
    while (!time_limit_reached(command->time_limit)) {
        bool ended = has_ended(child);
        struct pollfd sources[] = {{.fd = channels->output[0], .events = POLLIN},
                                   {.fd = channels->forks[0], .events = POLLIN},
                                   {.fd = ending, .events = POLLIN}};
        int wait_ms = ending < 0 && channels->output[0] < 0 ? EXIT_POLL_MS : LIMIT_CHECK_MS;
        if (poll(sources, COUNT_OF(sources), ended ? 0 : wait_ms) < 0) {
            continue;
        }
        if ((sources[0].revents && !read_output(&channels->output[0], &room, output)) ||
            scratch_is_overfull(command->confinement)) {
            return PROCESS_TOO_MUCH_OUTPUT;
        }
        if (ended && !sources[0].revents) {
            return PROCESS_EXITED;
        }
        if (sources[1].revents && !((sources[1].revents & POLLIN) && forks_serve(&forks))) {
            close_file(&channels->forks[0]);
        }
    }
    return PROCESS_OUT_OF_TIME;
}

static ProcessResult supervise(const Command *command, Channels *channels, pid_t child,
                               Text *output)
{
    close_file(&channels->output[1]);
    close_file(&channels->forks[1]);
    int ending = (int)syscall(SYS_pidfd_open, child, 0);
    ProcessEnd end = watch(command, channels, child, ending, output);
    close_file(&ending);

    /* The child may not have made its group yet. If it has ended, it keeps its own status. */
    kill(child, SIGKILL);
    kill(-child, SIGKILL);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (channels->failure->end != PROCESS_EXITED) {
        return *channels->failure;
    }
    if (end != PROCESS_EXITED) {
        return (ProcessResult){end, 0};
    }
    return WIFEXITED(status) ? (ProcessResult){PROCESS_EXITED, WEXITSTATUS(status)}
                             : (ProcessResult){PROCESS_SIGNALLED, WTERMSIG(status)};
}

ProcessResult process_run(const Command *command, Text *output)
{
    assert(command->descriptor_count <= MAX_PASSED_DESCRIPTORS);
    Channels channels;
    pid_t parent = getpid(), child = open_channels(command, &channels) ? fork() : -1;
    if (child == 0) {
        execute(command, &channels, parent);
    }
    ProcessResult result = child < 0 ? (ProcessResult){PROCESS_NOT_CREATED, errno}
                                     : supervise(command, &channels, child, output);
    close_channels(&channels);
    return result;
}
