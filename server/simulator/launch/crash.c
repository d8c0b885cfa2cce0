#include "simulator/launch/crash.h"

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

enum {
    HANDLER_STACK_SIZE = 256 * 1024,
    MAX_UNWOUND_FRAMES = 256,
    MICROSECONDS_PER_SECOND = 1000000,
    /* A full stack faults this near to its pointer. Further above, an array was overrun. */
    BELOW_STACK_POINTER = 64 * 1024,
    ABOVE_STACK_POINTER = 4096,
};

static const struct {
    int signal;
    CrashKind kind;
} signal_kinds[] = {
    {SIGFPE, CRASH_DIVISION}, {SIGSEGV, CRASH_BAD_ADDRESS}, {SIGBUS, CRASH_BAD_ADDRESS},
    {SIGILL, CRASH_TRAP},     {SIGTRAP, CRASH_TRAP},        {SIGABRT, CRASH_ABORT},
    {SIGPROF, CRASH_ENDLESS}, {SIGALRM, CRASH_ENDLESS},     {SIGXFSZ, CRASH_TOO_MUCH_OUTPUT},
};

/* A signal handler takes no argument of ours, so this is the child's one global. */
static struct {
    const char *volatile library;
    Device *volatile device;
    Crash *volatile crash;
    volatile bool is_past_half_time;
    volatile uint64_t blocks_at_half_time;
} watched; /* NOLINT(cppcoreguidelines-avoid-non-const-global-variables) */

static uint64_t finished_blocks(void)
{
    return watched.device ? device_summary(watched.device)->finished_blocks : 0;
}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *unwound)
{
    Crash *crash = watched.crash;
    int interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
    /* builder_locate takes all but the first for return addresses, which follow their call. */
    address -= crash->frame_count == 0 && !interrupted;
    Dl_info found;
    if (dladdr((void *)address, &found) && /* NOLINT(performance-no-int-to-ptr) */
        strcmp(found.dli_fname, watched.library) == 0) {
        crash->frames[crash->frame_count++] = address - (uintptr_t)found.dli_fbase;
    }
    bool full = crash->frame_count == MAX_CRASH_FRAMES || ++*(int *)unwound == MAX_UNWOUND_FRAMES;
    return full ? _URC_END_OF_STACK : _URC_NO_REASON;
}

/* The stack is read last, because reading a damaged one may end the process. */
static _Noreturn void record(CrashKind kind)
{
    Crash *crash = watched.crash;
    Device *device = watched.device;
    if (!crash || crash->kind != CRASH_NONE) {
        _exit(EXIT_FAILURE);
    }
    crash->kind = kind;
    if (device) {
        TsSite call;
        crash->block = device_running_block(device, &call);
        crash->in_block = true;
        crash->was_advancing =
            watched.is_past_half_time && finished_blocks() > watched.blocks_at_half_time;
        crash->latest_call = source_line(call.file, call.line);
    }
    _Unwind_Backtrace(add_frame, &(int){0});
    if (device) {
        device_abandon(device);
    }
    _exit(EXIT_FAILURE);
}

static bool is_near_stack_pointer(const void *address, const ucontext_t *context)
{
#if defined(__x86_64__)
    uintptr_t pointer = (uintptr_t)context->uc_mcontext.gregs[REG_RSP];
#elif defined(__aarch64__)
    uintptr_t pointer = context->uc_mcontext.sp;
#else
    uintptr_t pointer = UINTPTR_MAX / 2;
    (void)context;
#endif
    return excess(pointer, (uintptr_t)address) < BELOW_STACK_POINTER &&
           excess((uintptr_t)address, pointer) < ABOVE_STACK_POINTER;
}

static void on_signal(int signal, siginfo_t *info, void *context)
{
    int earlier_errno = errno;
    if (signal == SIGSEGV && watched.device &&
        device_permit_raw_access(watched.device, info->si_addr)) {
        errno = earlier_errno;
        return;
    }
    if (signal == SIGPROF && !watched.is_past_half_time) {
        watched.is_past_half_time = true;
        watched.blocks_at_half_time = finished_blocks();
        return;
    }
    if (signal == SIGSEGV && is_near_stack_pointer(info->si_addr, context)) {
        record(CRASH_STACK_OVERFLOW);
    }
    /* A failed allocation shows as the use of a null pointer, or as an uncaught exception. */
    if ((signal == SIGSEGV || signal == SIGABRT) && earlier_errno == ENOMEM) {
        record(CRASH_OUT_OF_MEMORY);
    }
    for (size_t i = 0; i < COUNT_OF(signal_kinds); i++) {
        if (signal_kinds[i].signal == signal) {
            record(signal_kinds[i].kind);
        }
    }
}

static void on_exit_called(void)
{
    record(CRASH_EXIT);
}

bool crash_handlers_install(Error *error)
{
    const stack_t stack = {.ss_sp = malloc(HANDLER_STACK_SIZE), .ss_size = HANDLER_STACK_SIZE};
    struct sigaction action = {.sa_sigaction = on_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaddset(&action.sa_mask, SIGPROF); /* A timer cannot then interrupt the handler. */
    bool installed = stack.ss_sp && sigaltstack(&stack, NULL) == 0 && atexit(on_exit_called) == 0;
    for (size_t i = 0; installed && i < COUNT_OF(signal_kinds); i++) {
        installed = sigaction(signal_kinds[i].signal, &action, NULL) == 0;
    }
    return installed || FAIL_NO_MEMORY(error);
}

void crash_watch(const ChildRequest *request, Device *device, Crash *crash)
{
    watched.library = request->library;
    watched.device = device;
    watched.crash = crash;
    time_t seconds = (time_t)request->seconds;
    const struct timeval half = {seconds / 2, seconds % 2 * MICROSECONDS_PER_SECOND / 2};
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value = half, .it_interval = half}, NULL);
    watched.is_past_half_time = false;
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_sec = WAITING_FACTOR * seconds}, NULL);
    errno = 0;
}

void crash_stop_timers(void)
{
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
}
