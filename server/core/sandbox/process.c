#include "core/sandbox/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/arithmetic.h"

enum {
    OUTPUT_POLL_MS = 20,
    EXIT_POLL_MS = 1,
    EXIT_NOT_EXECUTED = 127,
};

/* What the parent and the child share. */
typedef struct {
    int input;       /* a file in memory, so that neither side can block the other */
    int output[2];   /* a pipe */
    int *exec_errno; /* shared memory, where the child says why it could not run the program */
} Channels;

/* On failure errno says why. The channels must be closed in either case. */
static bool open_channels(const Command *command, Channels *channels)
{
    *channels = (Channels){memfd_create("input", MFD_CLOEXEC), {-1, -1}, MAP_FAILED};
    size_t size = command->input_size;
    if (channels->input < 0 ||
        (size > 0 && pwrite(channels->input, command->input, size, 0) != (ssize_t)size) ||
        pipe2(channels->output, O_CLOEXEC) != 0) {
        return false;
    }
    channels->exec_errno =
        mmap(NULL, sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return channels->exec_errno != MAP_FAILED;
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
    close_file(&channels->output[0]);
    close_file(&channels->output[1]);
    if (channels->exec_errno != MAP_FAILED) {
        munmap(channels->exec_errno, sizeof(int));
    }
}

/* This runs between fork and exec in a threaded process, so it makes only system calls. */
static _Noreturn void execute(const Command *command, const Channels *channels, pid_t parent)
{
    sigset_t none;
    sigemptyset(&none);
    struct rlimit memory = {command->memory_limit, command->memory_limit}, no_core = {0};
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent &&
        dup2(channels->input, STDIN_FILENO) >= 0 && dup2(channels->output[1], STDOUT_FILENO) >= 0 &&
        dup2(channels->output[1], STDERR_FILENO) >= 0 && setpgid(0, 0) == 0 &&
        setrlimit(RLIMIT_CORE, &no_core) == 0 && sigprocmask(SIG_SETMASK, &none, NULL) == 0) {
#ifdef SYS_close_range
        /* Otherwise the child would keep clients' connections open. */
        syscall(SYS_close_range, STDERR_FILENO + 1, ~0U, 0);
#endif
        setrlimit(RLIMIT_AS, &memory); /* This fails only if the limit is already lower. */
        execvp(command->arguments[0], (char *const *)command->arguments);
    }
    *channels->exec_errno = errno;
    _exit(EXIT_NOT_EXECUTED);
}

/* The child is not collected yet, so its id cannot pass to another process. */
static bool has_ended(pid_t child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

/* Reads the output until the child has ended, which gives PROCESS_EXITED, or a limit is reached. */
static ProcessEnd watch(const Command *command, pid_t child, int pipe, Text *output)
{
    size_t room = command->output_limit;
    struct pollfd source = {.fd = pipe, .events = POLLIN};
    while (!time_limit_reached(command->time_limit)) {
        bool ended = has_ended(child);
        int wait_ms = source.fd < 0 ? EXIT_POLL_MS : OUTPUT_POLL_MS;
        int ready = poll(&source, 1, ended ? 0 : wait_ms);
        if (ready == 0 && ended) {
            return PROCESS_EXITED;
        }
        if (ready <= 0) {
            continue;
        }
        char bytes[4096];
        ssize_t count = read(pipe, bytes, sizeof bytes);
        if (count <= 0) {
            source.fd = -1; /* From now on, poll only waits. */
            continue;
        }
        text_append(output, bytes, smaller((size_t)count, room));
        if ((size_t)count > room) {
            return PROCESS_TOO_MUCH_OUTPUT;
        }
        room -= (size_t)count;
    }
    return PROCESS_OUT_OF_TIME;
}

static ProcessResult supervise(const Command *command, Channels *channels, pid_t child,
                               Text *output)
{
    close_file(&channels->output[1]);
    ProcessEnd end = watch(command, child, channels->output[0], output);

    /* The child may not have made its group yet. If it has ended, it keeps its own status. */
    kill(child, SIGKILL);
    kill(-child, SIGKILL);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (*channels->exec_errno != 0) {
        return (ProcessResult){PROCESS_NOT_EXECUTED, *channels->exec_errno};
    }
    if (end != PROCESS_EXITED) {
        return (ProcessResult){end, 0};
    }
    return WIFEXITED(status) ? (ProcessResult){PROCESS_EXITED, WEXITSTATUS(status)}
                             : (ProcessResult){PROCESS_SIGNALLED, WTERMSIG(status)};
}

ProcessResult process_run(const Command *command, Text *output)
{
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
