#include "planner/prove/solver.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/arithmetic.h"

enum {
    POLL_MS = 20,
    MAX_OUTPUT = 16 << 20,
    EXIT_NOT_STARTED = 127,
    Z3_OUT_OF_MEMORY = 101
};

/* Runs between fork and exec in a threaded process, so it makes only system calls. */
static _Noreturn void become_solver(const Solver *solver, pid_t parent, int input, int output)
{
    sigset_t none;
    sigemptyset(&none);
    struct rlimit memory = {solver->memory_mib * MIB, solver->memory_mib * MIB}, no_core = {0};
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent &&
        dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(output, STDERR_FILENO) >= 0 && setpgid(0, 0) == 0 &&
        setrlimit(RLIMIT_CORE, &no_core) == 0 && sigprocmask(SIG_SETMASK, &none, NULL) == 0) {
#ifdef SYS_close_range
        syscall(SYS_close_range, STDERR_FILENO + 1, ~0U, 0); /* or it would hold clients open */
#endif
        setrlimit(RLIMIT_AS, &memory); /* this fails only under a lower limit still */
        execvp(solver->program, (char *const[]){(char *)solver->program, "-in", "-smt2", NULL});
    }
    _exit(EXIT_NOT_STARTED);
}

/* The script is a file in memory, so that neither side can block the other. */
static int script_file(const Text *script)
{
    int file = memfd_create("script", MFD_CLOEXEC);
    if (file >= 0 && pwrite(file, script->data, script->length, 0) != (ssize_t)script->length) {
        close(file);
        return -1;
    }
    return file;
}

/* Whether the output was read to its end. */
static bool read_output(int pipe, const TimeLimit *time_limit, Text *output)
{
    while (!time_limit_reached(time_limit) && output->length < MAX_OUTPUT) {
        if (poll(&(struct pollfd){.fd = pipe, .events = POLLIN}, 1, POLL_MS) > 0) {
            char bytes[4096];
            ssize_t count = read(pipe, bytes, sizeof bytes);
            if (count <= 0) {
                return count == 0;
            }
            text_append(output, bytes, (size_t)count);
        }
    }
    return false;
}

static bool explain_end(const Solver *solver, bool ended, int status, const Text *output,
                        char reason[REASON_SIZE])
{
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    if (!ended) {
        snprintf(reason, REASON_SIZE, "The solver did not answer within the time limit.");
    } else if (code == EXIT_NOT_STARTED && output->length == 0) {
        snprintf(reason, REASON_SIZE,
                 "The solver \"%.80s\" is missing or cannot be started. Install Z3 (apt install "
                 "z3), or name it with --z3.",
                 solver->program);
    } else if (code == Z3_OUT_OF_MEMORY || strstr(text_string(output), "out of memory")) {
        snprintf(reason, REASON_SIZE, "The solver ran out of its %ju MiB of memory.",
                 solver->memory_mib);
    } else if (code < 0) {
        snprintf(reason, REASON_SIZE, "The solver was ended by signal %d.", WTERMSIG(status));
    } else {
        return true; /* Z3 exits with 1 after any error, so the output has to tell */
    }
    return false;
}

bool solver_run(const Solver *solver, const Text *script, const TimeLimit *time_limit, Text *output,
                char reason[REASON_SIZE])
{
    int input = script->failed ? -1 : script_file(script), pipe[2] = {-1, -1};
    pid_t parent = getpid(), child = input >= 0 && pipe2(pipe, O_CLOEXEC) == 0 ? fork() : -1;
    if (child == 0) {
        become_solver(solver, parent, input, pipe[1]);
    }
    if (child < 0) {
        snprintf(reason, REASON_SIZE, "The solver could not be started: %s.", strerror(errno));
    }
    close(input);
    close(pipe[1]);
    bool ended = child > 0 && read_output(pipe[0], time_limit, output);
    close(pipe[0]);
    if (child < 0) {
        return false;
    }
    /* One that is exiting keeps its own status. Its group is for a wrapper script's children. */
    int status = 0;
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return explain_end(solver, ended, status, output, reason);
}
