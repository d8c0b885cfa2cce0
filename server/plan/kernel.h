/* What is to be planned: a program, on a chip, over tensors of some shape.
 * A Kernel owns nothing, so it is copied freely. */
#pragma once

#include "base/broadcast.h"
#include "chip/chip.h"
#include "recipe/program.h"

enum {
    METHOD_NAME_SIZE = 24
};

typedef enum {
    EXACTNESS_UNKNOWN, /* a user's recipe, or no recipe */
    EXACTNESS_EXACT,
    EXACTNESS_INEXACT, /* wrong for some inputs */
} Exactness;

typedef struct {
    Chip chip;
    Program program;
    Broadcast broadcast; /* the program's first two inputs; any others have the output's shape */
    bool mixed;          /* it also uses Cube cores, or synchronises across cores */
    bool saturate;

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

/* The cores that blocks are dealt to. A block of a mixed kernel takes a whole AI Core. */
static inline uint64_t kernel_cores(const Kernel *kernel)
{
    return kernel->mixed ? chip_core_num_aic(&kernel->chip) : chip_core_num(&kernel->chip);
}
