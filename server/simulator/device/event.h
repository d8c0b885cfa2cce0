/* What the simulated chip tells its listeners. The device judges nothing: checkers do.
 *
 * Events come in each block's program order, and are valid only during the call. An API call that
 * touches memory is one EVENT_CALL, and then an EVENT_STEP for each contiguous piece of its work.
 * Blocks run one after another, and give way to each other only where they wait. So the order of
 * events says nothing about what a real chip would order: only signals, waits and barriers do. */
#pragma once

#include "core/chip/opcode.h"
#include "simulator/contract/finding.h"
#include "simulator/include/tilescope/abi/device.h"

typedef enum {
    SPACE_NONE,
    SPACE_UB,
    SPACE_GM,
} Space;

enum {
    NO_OWNER = TS_NO_BUFFER,
    MAX_SOURCES = 3,
};

/* Adjacent elements in one memory. It may lie partly or wholly outside its owner. Zeroed, it is
 * no access. */
typedef struct {
    Space space;
    int owner;      /* an index among the core's buffers or the launch's regions, or NO_OWNER */
    int64_t offset; /* bytes from the start of UB, or of the region */
    uint64_t size;  /* bytes */
    uint32_t element_size; /* bytes; 0 for a mask, which has a bit per element, the lowest first */
    uint32_t first_bit;    /* of a mask, within its first byte */
} Access;

/* How a step's result depends on its sources. */
typedef enum {
    FLOW_COPY,     /* the bytes of from[0] */
    FLOW_ELEMENTS, /* element i comes from element i of each source. With none, it is a constant */
    FLOW_BITS,     /* the same, bit by bit: And, Or and Not */
    FLOW_SELECT,   /* bit i of the mask from[2] chooses from[0], or else from[1] or a constant */
    FLOW_REDUCE,   /* all of the result comes from all of the sources */
    FLOW_ACCUMULATE, /* an atomic copy, which joins from[0] to what is there */
    FLOW_UNDEFINED,  /* the chip leaves unknown values there, as in a scratch buffer or padding */
    FLOW_TO_SCALAR,  /* from[0] goes into a variable of the kernel, and there is no `to` */
    FLOW_STEER,      /* from[0] holds addresses or a pattern, and there is no `to` */
} Flow;

/* The event comes before the step is carried out. */
typedef struct {
    Flow flow;
    uint64_t count; /* elements */
    Access to, from[MAX_SOURCES];
    const void *written; /* for a write to GM, the bytes that it is about to write, if any */
    uint64_t repeat;     /* of an element-wise call, from 1, in which the step begins; or else 0 */
    bool times_zero;     /* it multiplies from[0] by the scalar 0 */
} Step;

#define NO_OPCODE OPCODE_COUNT

typedef struct Arithmetic Arithmetic;

/* A step leaves the compare register out. This is the same work with the register as a mask. */
typedef struct {
    Step step;
    const Arithmetic *arithmetic; /* NULL for a copy */
} Meaning;

typedef struct {
    const char *name; /* as the user wrote it, such as "DataCopyPad" */
    Opcode opcode;    /* or NO_OPCODE, if support.h has no rule about it */
    TsPipe pipe;
    DType dtype;                           /* that it works in */
    Access to, from[MAX_SOURCES];          /* where its operands start; the sizes are 0 */
    uint32_t to_alignment, from_alignment; /* bytes, that operands in UB need; 0 for none */
    uint64_t repeats;                      /* of the vector unit, or bursts of a copy */
    bool may_accumulate; /* the chip lets a repeat's from[1] be what an earlier repeat wrote */
    bool is_high_level;  /* on a chip it is many instructions, which are not modelled */
    const Arithmetic *arithmetic; /* during a step that vector_step.h computes; else NULL */
    const Meaning *meaning;       /* during a step that uses the compare register; else NULL */
} Call;

/* A part of UB that InitBuffer or an allocator has set aside. */
typedef struct {
    int64_t offset;
    uint64_t size, asked_size; /* with and without the rounding to 32 B */
    TsSite site;
    bool in_queue;
} UbBuffer;

/* An ordering between two pipes of one core: what `to` does after the wait comes after what `from`
 * did before the signal. Queues make these too, as they do on the chip. */
typedef struct {
    TsPipe from, to;
    uint32_t channel; /* a wait matches the oldest signal of its channel that is still unmatched */
} Signal;

/* Something that only the instruction itself can know, such as an argument out of range, or that
 * keeps the chip from going on. */
typedef struct {
    FaultCode code;
    Severity severity;
    const TsSite *other;       /* may be NULL */
    const char *message, *fix; /* translated; `fix` may be NULL */
} Fault;

typedef enum {
    EVENT_BLOCK_BEGIN,
    EVENT_BLOCK_END,
    EVENT_CALL,        /* `call` */
    EVENT_STEP,        /* `step`, with its `call` */
    EVENT_BUFFER,      /* `buffer` is new */
    EVENT_ALLOCATE,    /* AllocTensor has handed out `buffer` */
    EVENT_FREE,        /* FreeTensor has taken it back */
    EVENT_SIGNAL,      /* `signal` */
    EVENT_WAIT,        /* `signal` */
    EVENT_BARRIER,     /* `pipe`, or TS_PIPE_COUNT for PIPE_ALL */
    EVENT_SYNC_ARRIVE, /* the block has reached a SyncAll, which uses `flags` */
    EVENT_SYNC_LEAVE,  /* every block has, and this one goes on */
    EVENT_RAW_POINTER, /* the kernel has a pointer into `buffer`, which may be TS_NO_BUFFER */
    EVENT_FAULT,       /* `fault` */
    EVENT_KIND_COUNT,
} EventKind;

typedef struct Core Core;

typedef struct {
    EventKind kind;
    const Core *core;
    const TsSite *site; /* its file is NULL at the two ends of a block */
    const Call *call;
    const Step *step;
    const Fault *fault;
    const Access *flags; /* in GM; their size is 0 for the hardware form */
    int buffer;
    Signal signal;
    TsPipe pipe;
} Event;

typedef struct {
    void (*hear)(void *context, const Event *event);
    void *context;
} EventListener;
