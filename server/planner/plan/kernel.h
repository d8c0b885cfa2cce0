/* What is to be planned: a program, on a chip, over tensors of some shape.
 * A Kernel owns nothing, so it is copied freely. */
#pragma once

#include "core/chip/chip.h"
#include "core/tensor/broadcast.h"
#include "planner/methods/library.h"

/* Only the first type may have more blocks than cores. The blocks of the others wait for each
 * other, so they must all run at once. */
typedef enum {
    KERNEL_VECTOR,      /* KERNEL_TYPE_AIV_ONLY */
    KERNEL_MIX,         /* it also uses Cube cores */
    KERNEL_VECTOR_SYNC, /* KERNEL_TYPE_MIX_AIV_1_0: only Vector cores, which synchronise */
    KERNEL_TYPE_COUNT,
} KernelType;

typedef struct {
    Chip chip;
    Program program;
    Broadcast broadcast; /* the program's first two inputs; any others have the output's shape */
    KernelType type;
    bool warm_cache;   /* its inputs are in L2 already, as far as they fit */
    bool saturate;     /* the mode that it runs in, which its chip has */
    bool mode_ignored; /* the request asked for the other mode, which its chip lacks */
    ValueRules values; /* of its chip in that mode */

    /* These are set for an exported kernel. */
    bool shares_queues; /* all its inputs lie in one queue's buffer, and its outputs in another's */
    uint32_t spare_ub;  /* bytes that it needs beside its buffers */

    /* The rest is set only if the program has instructions. */
    Operator op;
    DType dtype;
    char method[METHOD_NAME_SIZE]; /* "source" for a user's recipe */
    Exactness exactness;
} Kernel;

static inline bool kernel_has_recipe(const Kernel *kernel)
{
    return kernel->program.instruction_count > 0;
}

/* The number of cores that run blocks. A block of a mixed kernel takes a whole AI Core. */
static inline uint64_t kernel_cores(const Kernel *kernel)
{
    return kernel->type == KERNEL_MIX ? chip_core_num_aic(&kernel->chip)
                                      : chip_core_num(&kernel->chip);
}

/* The element sizes of the narrowest and the widest operand in global memory. */
unsigned kernel_narrowest(const Kernel *kernel);
unsigned kernel_widest(const Kernel *kernel);

/* The element size of the widest buffer, temporaries included. */
unsigned kernel_widest_buffer(const Kernel *kernel);

/* The type of the first input, or of the first output if there is no input. */
DType kernel_lead_type(const Kernel *kernel);

/* The fewest elements that are a multiple of 32 B in every operand. */
uint64_t kernel_unit(const Kernel *kernel);

/* The index of a buffer among the broadcast's inputs, or -1 if it is not one of them. Such a buffer
 * has the output's shape. */
int kernel_input_index(const Kernel *kernel, Slot slot);

/* The bytes of its inputs and of its outputs in global memory. */
typedef struct {
    double read, written;
} Traffic;

Traffic kernel_traffic(const Kernel *kernel);
