/* The vector unit's instructions. */
#pragma once

#include "device.h"

/* X(instruction). Each has an Opcode of the same name. */
/* clang-format off */
#define TS_EACH_ELEMENTWISE(X)                                                                     \
    X(ADD) X(SUB) X(MUL) X(DIV) X(MAX) X(MIN) X(AND) X(OR)                                         \
    X(ADDS) X(SUBS) X(MULS) X(DIVS) X(MAXS) X(MINS) X(ANDS) X(ORS)                                 \
    X(SHIFT_LEFT) X(SHIFT_RIGHT) X(LEAKY_RELU)                                                     \
    X(ABS) X(RELU) X(NEG) X(NOT) X(EXP) X(LN) X(SQRT) X(RSQRT) X(RECIPROCAL)                       \
    X(AXPY) X(MUL_ADD_DST) X(FUSED_MUL_ADD) X(MUL_ADD_RELU) X(ADD_RELU) X(SUB_RELU) X(MUL_CAST)    \
    X(DUPLICATE) X(COPY)

#define TS_ELEMENTWISE_ENUMERATOR(instruction) TS_VECTOR_##instruction,
typedef enum {
    TS_EACH_ELEMENTWISE(TS_ELEMENTWISE_ENUMERATOR)
} TsElementwise;
/* clang-format on */

/* A tensor, with the distances between its blocks and between its repeats, in blocks of 32 B.
 * Zeroed, there is no such operand. */
typedef struct {
    TsLocal tensor;
    uint32_t block_stride, repeat_stride;
} TsOperand;

typedef enum {
    TS_FORM_COUNT, /* the first `low` elements; strides and repeats are not used */
    TS_FORM_LANES, /* the first `low` elements of each repeat */
    TS_FORM_BITS,  /* the elements of each repeat whose bits are set in `low` and `high` */
} TsForm;

/* Which elements a call works on. */
typedef struct {
    TsForm form;
    bool sets_mask; /* isSetMask. If false, the mask register stays as it is and is used instead */
    uint64_t low, high;
    int64_t repeats;
} TsExtent;

typedef struct {
    const char *name;
    TsExtent extent;
    TsOperand dst, a, b;
    uint64_t scalar;       /* the bits of the value that stands for `b` where there is none */
    int mode;              /* a RoundMode, CMPMODE, SELMODE, ReduceOrder, flag or pattern */
    bool scalar_first;     /* the scalar is the left operand, and `a` is the right one */
    TsLocal scalar_source; /* if it is not zeroed, its first element is used for `scalar` */
} TsVectorCall;

/* ShiftRight rounds if `mode` is 1. */
TS_EXPORT void ts_elementwise(const TsSite *site, TsElementwise instruction,
                              const TsVectorCall *call);
TS_EXPORT void ts_cast(const TsSite *site, const TsVectorCall *call);
TS_EXPORT void ts_set_deq_scale(const TsSite *site, uint16_t half_bits);

/* With no dst, or no mask, these two use the compare register. */
TS_EXPORT void ts_compare(const TsSite *site, const TsVectorCall *call);
TS_EXPORT void ts_select(const TsSite *site, const TsVectorCall *call, const TsLocal *mask);
TS_EXPORT void ts_get_compare_mask(const TsSite *site, const TsLocal *to);
TS_EXPORT void ts_set_compare_mask(const TsSite *site, const TsLocal *from);

/* The first `size` bytes of the compare register. */
TS_EXPORT uint64_t ts_compare_mask_scalar(const TsSite *site, unsigned size);

TS_EXPORT void ts_set_counter_mode(const TsSite *site, bool counter_mode);
TS_EXPORT void ts_set_vector_mask(const TsSite *site, const TsExtent *mask);

typedef enum {
    TS_REDUCE_SUM,
    TS_REDUCE_MAX,
    TS_REDUCE_MIN,
} TsReduction;

/* The elements that give one result. */
typedef enum {
    TS_EACH_PAIR,
    TS_EACH_BLOCK,
    TS_EACH_REPEAT,
} TsReduceGroup;

/* dst's repeat stride counts the results of whole repeats, and `mode` is a ReduceOrder. */
TS_EXPORT void ts_reduce_groups(const TsSite *site, TsReduction reduction, TsReduceGroup group,
                                const TsVectorCall *call);

/* `b` is the work buffer, and `mode` is calIndex. */
TS_EXPORT void ts_reduce_all(const TsSite *site, TsReduction reduction, const TsVectorCall *call);

/* The bits of the latest reduction's value and index. */
TS_EXPORT void ts_get_reduced(const TsSite *site, uint64_t *value, uint64_t *index);

/* `b` holds offsets in bytes, and `scalar` is added to each. */
TS_EXPORT void ts_gather(const TsSite *site, const TsVectorCall *call);
TS_EXPORT void ts_scatter(const TsSite *site, const TsVectorCall *call);
TS_EXPORT void ts_gather_blocks(const TsSite *site, const TsVectorCall *call);

/* The pattern is `b`, or else the built-in one that `mode` names. `scalar` is reduceMode. Gives the
 * number of elements that were kept. */
TS_EXPORT uint64_t ts_gather_mask(const TsSite *site, const TsVectorCall *call);

TS_EXPORT void ts_create_index(const TsSite *site, const TsVectorCall *call);
TS_EXPORT void ts_broadcast_blocks(const TsSite *site, const TsVectorCall *call);
TS_EXPORT void ts_transpose(const TsSite *site, const TsVectorCall *call);

/* Moves the channels of each image from the first axis to the last, or back. */
typedef struct {
    uint32_t images, channels, pixels;
    bool to_channels_last;
} TsImages;

/* `b` is the work buffer. */
TS_EXPORT void ts_transpose_images(const TsSite *site, const TsVectorCall *call,
                                   const TsImages *shape);

enum {
    TS_TRANSPOSE_ROWS = 16
};

/* TransDataTo5HD. Each row is one block. */
typedef struct {
    TsLocal dst[TS_TRANSPOSE_ROWS], source[TS_TRANSPOSE_ROWS];
    bool dst_high_half, source_high_half;
    uint32_t repeats, dst_repeat_stride, source_repeat_stride;
} TsRowLists;

TS_EXPORT void ts_transpose_rows(const TsSite *site, const TsRowLists *rows);

/* The place in UB that an address from GetPhyAddr points to. The type is left as it is. */
TS_EXPORT void ts_locate_row(const TsSite *site, uint64_t address, TsLocal *row);
