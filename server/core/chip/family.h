/* The facts that a chip's file does not state, because its whole family shares them. Those about
 * single instructions are in support.h. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    COPY_UNIT = 32,         /* bytes: DataCopy's granule, and the alignment of UB buffers */
    FAST_COPY_UNIT = 512,   /* bytes: global memory is read fastest from such addresses */
    REPEAT_BYTES = 256,     /* what the vector unit handles in one repeat */
    MAX_REPEATS = 255,      /* in the mask-and-repeat overloads */
    MAX_PAD_COPY = 2097151, /* bytes in one DataCopyPad */
    MAX_BLOCK_DIM = 65535,
    MAX_UB_BUFFERS = 64,
};

/* Families that have the same vector instructions. */
typedef enum {
    GENERATION_910,
    GENERATION_310P,
    GENERATION_310B,
    GENERATION_A2,
    GENERATION_950,
    GENERATION_COUNT,
} Generation;

typedef struct {
    const char *name;        /* Short_SoC_version; NULL for the unknown family */
    const char *former_name; /* in older CANN releases */
    const char *also_called;
    const char *nicknames[3]; /* what else people type for it */
    Generation generation;
    uint32_t api_reserve;    /* bytes that GetCoreMemSize takes off UB and L1 */
    uint32_t select_reserve; /* bytes at the top of UB that Select needs */
    unsigned queue_buffers;  /* the most per queue position */
    bool has_copy_pad;
    bool has_bfloat16;
    bool has_extra_vector_cores; /* counted by GetCoreNumVector, but not planned on */
    /* Some families have one mode only. The source is aclrtFloatOverflowMode, in the docs of
     * hicann/runtime at 681ef761. */
    bool always_saturates, never_saturates;
    bool refuses_other_mode; /* asking a recipe for the mode that it lacks is an error */
    bool values_documented;  /* Huawei publishes its results on special values */
} Family;

/* Never NULL: any other name gets the unknown family, whose rules are the most cautious. */
const Family *family_find(const char *name);

/* Whether a kernel runs in saturating mode, given whether that mode was asked for. */
static inline bool family_saturates(const Family *family, bool asked)
{
    return family->always_saturates || (asked && !family->never_saturates);
}

/* What Huawei's compiler predefines when it builds a vector kernel for a family. */
typedef struct {
    unsigned aicore, npu_arch; /* __CCE_AICORE__ and __NPU_ARCH__ */
    const char *core;          /* the macro that names the core */
} CompilerMacros;

const CompilerMacros *family_compiler_macros(const Family *family);

/* The known families in turn, then NULL. */
const Family *family_at(unsigned index);
