/* What passes between the parent and the child that runs a user's code.
 *
 * A child loads one library, and answers one request after another. Both pass through the mailbox,
 * which is shared memory. Each answer starts as zeros. The child fills it as it goes, so what it
 * has found survives a crash. Both sides are the same executable, so they agree on the layout. */
#pragma once

#include <limits.h>

#include "core/base/arithmetic.h"
#include "simulator/contract/case.h"
#include "simulator/contract/core_totals.h"
#include "simulator/contract/observation.h"
#include "simulator/contract/origins.h"
#include "simulator/contract/trace_summary.h"
#include "simulator/device/device.h"

/* The files that the child starts with. */
enum {
    CHILD_MAILBOX_FILE = 3,
    CHILD_LOG_FILE, /* gets whatever the user's code prints */
    CHILD_TENSOR_FILE,
    CHILD_TURN_SOCKET,
};

enum {
    MAX_CRASH_FRAMES = 32,
    MAX_LOG_MIB = 4,
    /* Code that waits uses no processor time. It is stopped after this many times its limit. */
    WAITING_FACTOR = 4,
};

typedef enum {
    STEP_DESCRIBE,
    STEP_TILE, /* shape inference, and then the tiling function */
    STEP_LAUNCH,
} ChildStep;

/* A part of the tensor file. REGION_SLACK more bytes follow it. */
typedef struct {
    uint64_t offset, size;
} Extent;

typedef struct {
    Signature signature;
    Case a_case;
    Extent values[MAX_PARAMETERS]; /* of the inputs; a size of 0 means that they are not known */
} TileRequest;

typedef struct {
    char name[API_NAME_SIZE];
    RegionRole role;
    DType dtype;
    Extent extent;
    bool follows_system_part, shape_is_assumed;
    bool starts_unset; /* nothing gives it values before the launch */
} RegionRequest;

/* The address of a region. Zeroed, it is a null pointer. */
typedef struct {
    bool present;
    size_t region;
} KernelArgument;

typedef struct {
    Chip chip;
    uint64_t block_dim;
    bool auto_sync, addresses_only, last_block_only, tolerates_spare_room, wants_origins;
    uint64_t max_calls;
    size_t region_count, argument_count;
    RegionRequest regions[MAX_REGIONS];
    KernelArgument arguments[MAX_REGIONS];
    ObserverKind observer;
    _Alignas(max_align_t) uint8_t question[MAX_QUESTION_BYTES];
} KernelRequest;

typedef struct {
    ChildStep step;
    Audience audience;
    bool confined;
    bool has_whole_limit;   /* rather than a short one, after which a search will try again */
    uint64_t seconds;       /* of processor time, after which the code counts as looping for ever */
    uint64_t private_bytes; /* the most that the child may allocate; 0 for no limit of its own */
    char library[PATH_MAX];
    union {
        TileRequest tile;
        KernelRequest kernel;
    };
} ChildRequest;

/* The bytes that its step uses. */
static inline size_t child_request_size(const ChildRequest *request)
{
    return offsetof(ChildRequest, tile) +
           (request->step == STEP_TILE ? sizeof request->tile : sizeof request->kernel);
}

typedef enum {
    CRASH_NONE,
    CRASH_DIVISION,
    CRASH_BAD_ADDRESS,
    CRASH_STACK_OVERFLOW,
    CRASH_TRAP,
    CRASH_ABORT,
    CRASH_OUT_OF_MEMORY,
    CRASH_EXIT,
    CRASH_ENDLESS,
    CRASH_TOO_MUCH_OUTPUT,
    CRASH_KILLED, /* the child ended, and could not say why */
    CRASH_KIND_COUNT,
} CrashKind;

typedef struct {
    CrashKind kind;
    bool in_block;
    bool was_advancing; /* with CRASH_ENDLESS: a block finished in the second half of the time */
    uint64_t block;
    SourceLine latest_call; /* that the block made into the device */
    size_t frame_count;
    uint64_t frames[MAX_CRASH_FRAMES]; /* offsets into the library, the innermost first */
} Crash;

typedef enum {
    ENDING_NONE,         /* the step did not get to its end */
    ENDING_DONE,         /* the user's code ran to its end, and accepted the case */
    ENDING_DECLINED,     /* the host code returned a failure */
    ENDING_STOPPED,      /* a finding or the crash says why */
    ENDING_REFUSED,      /* `message` says what is wrong with the library */
    ENDING_NOT_MODELLED, /* `message` says what Tilescope lacks for the library */
    ENDING_FAILED,       /* `message` says what Tilescope itself could not do */
    ENDING_COUNT,
} Ending;

typedef struct {
    bool inferred;
    CaseTensor tensors[MAX_PARAMETERS];
    HostTiling tiling;
} TileAnswer;

typedef struct {
    bool depends_on_garbage; /* a launch with other garbage had another result */
    GarbageRead garbage_read;
    TraceSummary trace;
    RegionUse regions[MAX_REGIONS];
    Origins origins;
    size_t observed_size; /* of the observer's answer */
    size_t printed_size;
    char printed[MAX_PRINTED];
} KernelAnswer;

typedef struct {
    bool started; /* the child got as far as the user's code */
    Ending ending;
    char message[MESSAGE_SIZE];
    Crash crash;
    OperatorFindings findings;
    union {
        Signature signature;
        TileAnswer tile;
        KernelAnswer kernel;
    };
    CoreTotals cores[]; /* of a launch: one for each of the chip's cores */
} ChildAnswer;

/* The answer follows the request, with room for the most cores that a chip may have. An observer's
 * answer comes last. */
#define MAILBOX_ANSWER_OFFSET sizeof(ChildRequest)
#define MAILBOX_SIZE (MAILBOX_OBSERVED_OFFSET + MAX_OBSERVED_BYTES)
#define MAILBOX_OBSERVED_OFFSET                                                                    \
    (MAILBOX_ANSWER_OFFSET + sizeof(ChildAnswer) + MAX_BLOCK_DIM * sizeof(CoreTotals))

static inline size_t child_answer_size(const ChildRequest *request)
{
    uint64_t cores = request->step == STEP_LAUNCH ? chip_core_num(&request->kernel.chip) : 0;
    return sizeof(ChildAnswer) + cores * sizeof(CoreTotals);
}
