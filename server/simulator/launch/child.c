#include "simulator/launch/child.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/chip/soc.h"
#include "core/sandbox/confinement.h"
#include "simulator/host/built_code.h"
#include "simulator/host/host.h"
#include "simulator/launch/crash.h"
#include "simulator/launch/kernel_launch.h"

static void end_with(ChildAnswer *answer, Ending ending, const Error *error)
{
    memcpy(answer->message, error->message, strlen(error->message) + 1);
    answer->ending = ending;
}

/* Only ERROR_INVALID is the fault of the user. Other errors are limits of Tilescope, or a lack of
 * memory.
 */
static void refuse_library(ChildAnswer *answer, const Error *error)
{
    Ending ending = error->kind == ERROR_INVALID ? ENDING_REFUSED
                    : error->kind == ERROR_BUSY  ? ENDING_FAILED
                                                 : ENDING_NOT_MODELLED;
    end_with(answer, ending, error);
}

static void describe(ChildRequest *request, ChildAnswer *answer)
{
    Error error;
    Host *host = host_load(request->library, &error);
    if (host && host_describe(host, &answer->signature, &error)) {
        answer->ending = ENDING_DONE;
    } else {
        refuse_library(answer, &error);
    }
}

static Ending infer_and_tile(Host *host, TileRequest *tile, const void *const *values,
                             ChildAnswer *answer)
{
    static const Ending endings[] = {[HOST_ACCEPTED] = ENDING_DONE,
                                     [HOST_DECLINED] = ENDING_DECLINED,
                                     [HOST_FAILED] = ENDING_STOPPED};
    HostResult result =
        host_infer(host, &tile->signature, &tile->a_case, values, &answer->findings);
    if (result == HOST_ACCEPTED) {
        memcpy(answer->tile.tensors, tile->a_case.tensors, sizeof answer->tile.tensors);
        answer->tile.inferred = true;
        result = host_tile(host, &tile->signature, &tile->a_case, values, &answer->tile.tiling,
                           &answer->findings);
    }
    return endings[result];
}

static void tile(ChildRequest *request, ChildAnswer *answer)
{
    Error error;
    Host *host = host_load(request->library, &error);
    if (!host) {
        refuse_library(answer, &error);
        return;
    }
    const Extent *extents = request->tile.values;
    void *values[MAX_PARAMETERS] = {0};
    bool mapped = true;
    for (size_t i = 0; mapped && i < MAX_PARAMETERS; i++) {
        if (extents[i].size > 0) {
            values[i] = mmap(NULL, extents[i].size, PROT_READ | PROT_WRITE, MAP_PRIVATE,
                             CHILD_TENSOR_FILE, (off_t)extents[i].offset);
            mapped = values[i] != MAP_FAILED || FAIL_NO_MEMORY(&error);
        }
    }
    if (mapped) {
        request->tile.a_case.chip.family = soc_family(&request->tile.a_case.chip);
        answer->ending = infer_and_tile(host, &request->tile, (const void *const *)values, answer);
    } else {
        end_with(answer, ENDING_FAILED, &error);
    }
    for (size_t i = 0; i < MAX_PARAMETERS; i++) {
        if (values[i] && values[i] != MAP_FAILED) {
            munmap(values[i], extents[i].size);
        }
    }
}

static void launch(ChildRequest *request, ChildAnswer *answer)
{
    Error error;
    void *symbol = built_code_load(request->library, TS_KERNEL_ENTRY, &error);
    if (!symbol) {
        refuse_library(answer, &error);
        return;
    }
    TsKernelEntry *entry = NULL;
    memcpy(&entry, &symbol, sizeof entry);
    request->kernel.chip.family = soc_family(&request->kernel.chip);
    if (!kernel_launch(request, entry, answer, &error)) {
        end_with(answer, ENDING_FAILED, &error);
    }
}

/* The user's code prints into a file of limited size. Going past the limit raises a signal, which
 * shows the line that prints. */
static bool redirect_output(Error *error)
{
    const struct rlimit limit = {MAX_LOG_MIB * MIB, MAX_LOG_MIB * MIB};
    setrlimit(RLIMIT_FSIZE, &limit); /* This fails only if the limit is already lower. */
    return (dup2(CHILD_LOG_FILE, STDOUT_FILENO) >= 0 && dup2(CHILD_LOG_FILE, STDERR_FILENO) >= 0 &&
            setvbuf(stdout, NULL, _IOLBF, 0) == 0) ||
           FAIL_NO_MEMORY(error);
}

static bool prepare(const ChildRequest *request, Error *error)
{
    const Confinement confinement = {.profile = SANDBOX_OPERATOR,
                                     .readable = (const char *[]){request->library, NULL},
                                     .scratch_limit = MAX_LOG_MIB * MIB};
    audience_set(request->audience);
    return redirect_output(error) && crash_handlers_install(error) &&
           (!request->confined || sandbox_enter(&confinement, error));
}

static void serve(ChildRequest *request, ChildAnswer *answer)
{
    static void (*const steps[])(ChildRequest *, ChildAnswer *) = {
        [STEP_DESCRIBE] = describe, [STEP_TILE] = tile, [STEP_LAUNCH] = launch};
    answer->started = true;
    crash_watch(request, NULL, &answer->crash);
    steps[request->step](request, answer);
    fflush(stdout);
}

/* It ends with _exit, so that neither the user's destructors nor a leak checker runs. */
void child_main(void)
{
    ChildRequest *request = malloc(sizeof *request);
    if (!request || fread(request, sizeof *request, 1, stdin) != 1) {
        _exit(EXIT_FAILURE);
    }
    ChildAnswer *answer = mmap(NULL, child_answer_size(request), PROT_READ | PROT_WRITE, MAP_SHARED,
                               CHILD_ANSWER_FILE, 0);
    if (answer == MAP_FAILED) {
        _exit(EXIT_FAILURE);
    }
    Error error;
    if (prepare(request, &error)) {
        serve(request, answer);
    } else {
        end_with(answer, ENDING_FAILED, &error);
    }
    _exit(EXIT_SUCCESS);
}
