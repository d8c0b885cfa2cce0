/* The reply of a NumPy reference: a line of JSON, and then the bytes of its tensors.
 *
 * This file stands in for core/sandbox/process.c, so no Python runs. The stand-in loads the
 * reference as the driver does, and gives the input as its reply to every other question. */
#include <math.h>
#include <unistd.h>

#include "core/base/utf8.h"
#include "core/sandbox/process.h"
#include "fuzz/support/fuzz.h"
#include "fuzz/support/pick.h"
#include "simulator/values/oracle.h"

struct Process {
    int messages;
    bool has_loaded;
};

typedef struct {
    const char *json, *tensors;
    size_t tensor_bytes;
} Reply;

static Reply reply;

ProcessResult process_run(const Command *command, Text *output)
{
    (void)command;
    text_add(output, "\n{\"program\": \"python\", \"modules\": \"\", \"readable\": []}\n");
    return (ProcessResult){PROCESS_EXITED, 0};
}

Process *process_start(const Command *command, ProcessResult *failure)
{
    (void)failure;
    Process *process = calloc(1, sizeof *process);
    expect(process, "out of memory");
    process->messages = command->descriptors[0];
    return process;
}

ProcessResult process_give_turn(Process *process, const TimeLimit *time_limit, Text *output)
{
    (void)time_limit, (void)output;
    const Reply given = process->has_loaded ? reply : (Reply){"{\"outputs\": []}", "", 0};
    const uint64_t length = strlen(given.json);
    Text message = {0};
    text_append(&message, &length, sizeof length);
    text_add(&message, given.json);
    text_append(&message, given.tensors, given.tensor_bytes);
    expect(ftruncate(process->messages, 0) == 0 &&
               pwrite(process->messages, message.data, message.length, 0) > 0,
           "out of memory");
    text_free(&message);
    process->has_loaded = true;
    return (ProcessResult){PROCESS_WAITING, 0};
}

void process_stop(Process *process)
{
    free(process);
}

/* The outputs are the reply's bytes, in order and in the types of the variant. */
static void expect_given_bytes(Oracle *oracle, const Tensor *outputs)
{
    size_t used = 0;
    for (size_t i = pick.input_count; i < pick.parameter_count; i++) {
        size_t size = outputs[i].data ? tensor_bytes(&outputs[i]) : 0;
        expect(size <= reply.tensor_bytes - used, "output %zu has bytes from nowhere", i);
        expect(size == 0 || (outputs[i].dtype == pick.parameters[i].dtypes[0] &&
                             memcmp(outputs[i].data, reply.tensors + used, size) == 0),
               "output %zu", i);
        used += size;
        const Tensor other = oracle_look_again(oracle, i).other;
        expect(!other.data || shape_equal(&other.shape, &outputs[i].shape), "output %zu", i);
    }
}

/* Even bytes that are no text must leave the message safe for a terminal. */
static void expect_plain_refusal(const Error *error)
{
    expect_refusal(error);
    expect(utf8_is_valid(error->message, strlen(error->message)), "%s", error->message);
    for (const char *at = error->message; *at; at++) {
        expect((unsigned char)*at >= ' ' && *at != '\x7F', "%s", error->message);
    }
}

bool fuzz_target(char *input, size_t size)
{
    static const Case a_case = {.tensors = {{.present = true}, {.present = true}}};
    static const Expectation expectation = {NULL, "x, -x"};
    char *rest = input;
    reply.json = take_line(&rest);
    reply.tensors = rest;
    reply.tensor_bytes = (size_t)(input + size - rest);

    const OracleOptions options = {.seconds = 1,
                                   .project = &(Project){0},
                                   .signature = &pick,
                                   .expectations = &expectation,
                                   .expectation_count = 1};
    const Tensor inputs[MAX_PARAMETERS] = {{DTYPE_FLOAT16, .data = &(Bits){0}},
                                           {DTYPE_INT32, .data = &(Bits){0}}};
    Tensor outputs[MAX_PARAMETERS] = {0};
    Error error;
    Oracle *oracle = oracle_create(&options, &error);
    expect_ok(oracle);
    bool answered = oracle_ask(oracle, &a_case, inputs, &(TimeLimit){.deadline_ms = INFINITY},
                               outputs, &error) == ORACLE_ANSWERED;
    if (answered) {
        expect_given_bytes(oracle, outputs);
    } else {
        expect_plain_refusal(&error);
    }
    for (size_t i = 0; i < MAX_PARAMETERS; i++) {
        expect(answered || !outputs[i].data, "a refused reply gives output %zu", i);
        tensor_free(&outputs[i]);
    }
    oracle_destroy(oracle);
    return answered;
}
