#include "simulator/launch/parent.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/sandbox/process.h"
#include "simulator/launch/answer.h"
#include "simulator/launch/child.h"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED true
#elif defined(__has_feature)
#define SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define SANITIZED false
#endif

enum {
    BASE_ADDRESS_MIB = 1024, /* for the libraries, the cores and the operator's own data */
    /* A tensor is mapped three times, has shadow state, and may be saved for a second launch. */
    ADDRESS_BYTES_PER_BYTE = 16,
    SPARE_SECONDS = 5,
    MAX_STARTUP_OUTPUT = 4096,
};

static int open_answer(size_t size)
{
    int file = memfd_create("answer", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (file >= 0 && (ftruncate(file, (off_t)size) != 0 ||
                      fcntl(file, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) != 0)) {
        close(file);
        return -1;
    }
    return file;
}

static void read_log(int file, Text *log)
{
    char bytes[4096];
    ssize_t count = 0;
    for (off_t at = 0; at < MAX_PRINTED && (count = pread(file, bytes, sizeof bytes, at)) > 0;
         at += count) {
        text_append(log, bytes, (size_t)count);
    }
}

/* The child stops itself when its time is up. This limit is for code that has turned its timers
 * off, and leaves time for two launches. */
static TimeLimit last_resort(const ChildRequest *request, const TimeLimit *time_limit)
{
    double deadline_ms =
        clock_wall_ms() + 1e3 * (double)(request->seconds * 2 * WAITING_FACTOR + SPARE_SECONDS);
    return (TimeLimit){deadline_ms < time_limit->deadline_ms ? deadline_ms
                                                             : time_limit->deadline_ms,
                       time_limit->cancel};
}

static ProcessResult run_child(const ChildRequest *request, const TensorMemory *memory,
                               const int *files, const TimeLimit *time_limit, Text *output)
{
    const TimeLimit limit = last_resort(request, time_limit);
    uint64_t addresses =
        BASE_ADDRESS_MIB * MIB + (memory ? memory->size * ADDRESS_BYTES_PER_BYTE : 0);
    const Command command = {.arguments = (const char *[]){"/proc/self/exe", CHILD_VERB, NULL},
                             .input = (const char *)request,
                             .input_size = sizeof *request,
                             .time_limit = &limit,
                             .memory_limit = SANITIZED ? NO_MEMORY_LIMIT : addresses,
                             .output_limit = MAX_STARTUP_OUTPUT,
                             .environment = (const char *[]){NULL},
                             .descriptors = files,
                             .descriptor_count = memory ? 3 : 2};
    return process_run(&command, output);
}

static bool check_process(ProcessResult result, const TimeLimit *time_limit, Error *error)
{
    if (result.end == PROCESS_NOT_CREATED || result.end == PROCESS_NOT_EXECUTED) {
        return FAIL(error, ERROR_BUSY, NULL, "The process for the operator could not start: %s.",
                    strerror(result.code));
    }
    if (result.end == PROCESS_SIGNALLED && result.code == SIGKILL) {
        return FAIL(error, ERROR_BUSY, NULL,
                    "The system killed the process for the operator, probably because memory ran "
                    "out. Try again, or use a smaller shape.");
    }
    return result.end != PROCESS_OUT_OF_TIME || !time_limit_reached(time_limit) ||
           FAIL(error, ERROR_BUSY, NULL,
                "The operator was stopped, because the request was cancelled or ran out of time.");
}

/* An answer that cannot be read is replaced by a crash, since only the user's code can have
 * damaged it. */
static bool settle(ChildAnswer *answer, const ChildRequest *request, ProcessResult result,
                   const Text *output, Error *error)
{
    if (!answer_is_valid(answer, request->step)) {
        memset(answer, 0, child_answer_size(request));
        answer->crash.kind = CRASH_BAD_ADDRESS;
        return true;
    }
    if (answer->ending == ENDING_FAILED) {
        return FAIL(error, ERROR_BUSY, NULL, "%s", answer->message);
    }
    if (!answer->started) {
        return FAIL(error, ERROR_INTERNAL, NULL,
                    "The process for the operator ended with code %d before it began. %s",
                    result.code, text_string(output));
    }
    if (answer->ending == ENDING_NONE && answer->crash.kind == CRASH_NONE) {
        answer->crash.kind = result.end == PROCESS_OUT_OF_TIME ? CRASH_ENDLESS
                             : result.end == PROCESS_EXITED    ? CRASH_EXIT
                                                               : CRASH_KILLED;
    }
    return true;
}

ChildAnswer *child_ask(const ChildRequest *request, const TensorMemory *memory,
                       const TimeLimit *time_limit, Text *log, Error *error)
{
    static_assert((int)CHILD_ANSWER_FILE == (int)FIRST_PASSED_DESCRIPTOR, "The files are in order");
    size_t size = child_answer_size(request);
    ChildAnswer *answer = malloc(size);
    const int files[] = {open_answer(size), memfd_create("log", MFD_CLOEXEC),
                         memory ? memory->file : -1};
    bool answered = (answer && files[0] >= 0 && files[1] >= 0) || FAIL_NO_MEMORY(error);
    if (answered) {
        Text output = {0};
        ProcessResult result = run_child(request, memory, files, time_limit, &output);
        read_log(files[1], log);
        answered = check_process(result, time_limit, error) &&
                   (pread(files[0], answer, size, 0) == (ssize_t)size || FAIL_NO_MEMORY(error)) &&
                   settle(answer, request, result, &output, error);
        text_free(&output);
    }
    for (size_t i = 0; i < 2; i++) {
        if (files[i] >= 0) {
            close(files[i]);
        }
    }
    if (!answered) {
        free(answer);
        return NULL;
    }
    return answer;
}
