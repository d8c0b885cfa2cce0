#include "fuzz/support/scripted_kernel.h"

#include "core/tensor/value.h"
#include "fuzz/support/fuzz.h"
#include "simulator/include/tilescope/abi/library.h"
#include "simulator/include/tilescope/abi/pipes.h"
#include "simulator/include/tilescope/abi/system.h"
#include "simulator/include/tilescope/abi/vector.h"

/* The kernel's local tensors. Every call takes its operands from the same ones. */
enum {
    DST,
    A,
    B,
    MASK,
    TENSOR_COUNT,
};

enum {
    QUEUE_COUNT = 4,
    LARGEST_ELEMENT = 64,
};

typedef struct {
    TsType type;
    uint32_t size;
} Element;

/* The variables of one block. */
typedef struct {
    TsSite site;
    const KernelScript *script;
    TsArena arenas[2]; /* a TPipe and a TBufPool */
    TsQueue queues[QUEUE_COUNT];
    struct {
        TsSpan span;
        uint32_t block_stride, repeat_stride;
    } tensors[TENSOR_COUNT];
    Element element;
    uintptr_t address; /* of the global tensor */
    TsExtent extent;
} Block;

#define PICK(array, number) ((array)[(number) % COUNT_OF(array)])

static Element element_of(uint64_t number)
{
    static const uint32_t other_sizes[] = {8, 12, 3, LARGEST_ELEMENT};
    number %= TS_OTHER_TYPE + COUNT_OF(other_sizes);
    return number < TS_OTHER_TYPE ? (Element){(TsType)number, dtype_size((DType)number)}
                                  : (Element){TS_OTHER_TYPE, other_sizes[number - TS_OTHER_TYPE]};
}

static TsLocal local_as(const Block *block, uint64_t tensor, Element element)
{
    const TsSpan *span = &PICK(block->tensors, tensor).span;
    return (TsLocal){span->offset, span->buffer, element.type, element.size};
}

static TsLocal local(const Block *block, uint64_t tensor)
{
    return local_as(block, tensor, block->element);
}

static TsGlobal global(const Block *block)
{
    return (TsGlobal){block->address, block->element.type, block->element.size};
}

static TsOperand operand(const Block *block, int tensor)
{
    return (TsOperand){local(block, tensor), block->tensors[tensor].block_stride,
                       block->tensors[tensor].repeat_stride};
}

static uint64_t scalar(const Block *block, uint64_t bits)
{
    return block->element.size < sizeof bits ? bits % (UINT64_C(1) << 8 * block->element.size)
                                             : bits;
}

static TsVectorCall call_with(const Block *block, int sources)
{
    const TsOperand none = {0};
    return (TsVectorCall){"Call", block->extent, operand(block, DST),
                          .a = sources > 0 ? operand(block, A) : none,
                          .b = sources > 1 ? operand(block, B) : none};
}

static TsRoute route_of(uint64_t number)
{
    return (TsRoute){number / TS_PIPE_COUNT % TS_PIPE_COUNT, number % TS_PIPE_COUNT};
}

/* --- Variables -------------------------------------------------------------------------------- */

static void run_type(Block *block, const uint64_t *n)
{
    block->element = element_of(n[0]);
}

static void run_global(Block *block, const uint64_t *n)
{
    uint64_t index = n[1] + n[2] * (uint64_t)ts_block_index(block->site.device);
    block->address = PICK(block->script->regions, n[0]) + index * block->element.size;
}

static void run_slice(Block *block, const uint64_t *n)
{
    TsSpan span = PICK(block->tensors, n[1]).span;
    span.offset = (int32_t)((uint64_t)span.offset + n[2] * block->element.size);
    PICK(block->tensors, n[0]).span = span;
}

static void run_strides(Block *block, const uint64_t *n)
{
    PICK(block->tensors, n[0]).block_stride = (uint32_t)n[1];
    PICK(block->tensors, n[0]).repeat_stride = (uint32_t)n[2];
}

static void run_count(Block *block, const uint64_t *n)
{
    block->extent = (TsExtent){TS_FORM_COUNT, n[1] % 2, .low = (uint32_t)n[0]};
}

static void run_lanes(Block *block, const uint64_t *n)
{
    block->extent = (TsExtent){TS_FORM_LANES, n[2] % 2, n[0], .repeats = (int32_t)n[1]};
}

static void run_bits(Block *block, const uint64_t *n)
{
    block->extent = (TsExtent){TS_FORM_BITS, n[3] % 2, n[0], n[1], (int32_t)n[2]};
}

/* --- Buffers, queues and flags ---------------------------------------------------------------- */

static void run_buffer(Block *block, const uint64_t *n)
{
    PICK(block->tensors, n[0]).span =
        ts_init_buffer(&block->site, &PICK(block->arenas, n[2]), (uint32_t)n[1]);
}

static void run_place(Block *block, const uint64_t *n)
{
    PICK(block->tensors, n[0]).span = ts_place_buffer(&block->site, (uint32_t)n[1], (uint32_t)n[2]);
}

static void run_spare(Block *block, const uint64_t *n)
{
    PICK(block->tensors, n[0]).span = ts_spare_buffer(&block->site);
}

static void run_pool(Block *block, const uint64_t *n)
{
    ts_init_pool(&block->site, &block->arenas[0], &block->arenas[1], (uint32_t)n[0]);
}

static void run_reset(Block *block, const uint64_t *n)
{
    ts_arena_reset(&block->site, &PICK(block->arenas, n[0]));
    if (n[1] % 2) {
        ts_pipe_begin(&block->site, block);
    }
}

static void run_queue(Block *block, const uint64_t *n)
{
    ts_init_queue(&block->site, &PICK(block->arenas, n[3]), &PICK(block->queues, n[0]),
                  (uint8_t)n[1], (uint32_t)n[2]);
}

static void run_alloc(Block *block, const uint64_t *n)
{
    ts_has_idle_buffer(&block->site, &PICK(block->queues, n[1]));
    PICK(block->tensors, n[0]).span = ts_alloc_tensor(&block->site, &PICK(block->queues, n[1]));
}

static void run_enqueue(Block *block, const uint64_t *n)
{
    TsQueue *queue = &PICK(block->queues, n[1]);
    ts_enqueue(&block->site, queue, queue->route, local(block, n[0]).buffer);
}

static void run_dequeue(Block *block, const uint64_t *n)
{
    TsQueue *queue = &PICK(block->queues, n[1]);
    if (queue->depth == 0) {
        ts_dequeue_in_place(&block->site, queue, local(block, n[0]).buffer);
    } else {
        PICK(block->tensors, n[0]).span = ts_dequeue(&block->site, queue, queue->route);
    }
}

static void run_free(Block *block, const uint64_t *n)
{
    ts_free_tensor(&block->site, &PICK(block->queues, n[1]), local(block, n[0]).buffer);
}

static void run_free_events(Block *block, const uint64_t *n)
{
    ts_free_all_events(&block->site, &PICK(block->queues, n[0]));
}

static void run_take_event(Block *block, const uint64_t *n)
{
    ts_find_event(&block->site, route_of(n[0]), n[1] % 2);
}

static void run_flag(Block *block, const uint64_t *n)
{
    static void (*const calls[])(const TsSite *, TsRoute, int32_t) = {ts_set_flag, ts_wait_flag,
                                                                      ts_release_event};
    PICK(calls, n[0])(&block->site, route_of(n[1]), (int32_t)n[2]);
}

static void run_barrier(Block *block, const uint64_t *n)
{
    ts_barrier(&block->site, n[0] % (TS_PIPE_COUNT + 1));
}

static void run_sync_all(Block *block, const uint64_t *n)
{
    const TsGlobal flags = {block->address, TS_INT32, sizeof(int32_t)};
    ts_sync_all(&block->site, n[0] % 2 ? &flags : NULL, (int32_t)n[1]);
}

/* --- Copies and single elements --------------------------------------------------------------- */

static TsBursts bursts_of(const uint64_t *n)
{
    return (TsBursts){(uint16_t)n[0], (uint32_t)n[1], (uint32_t)n[2], (uint32_t)n[3]};
}

static void run_copy_in(Block *block, const uint64_t *n)
{
    const TsLocal to = local(block, n[0]);
    const TsGlobal from = global(block);
    const TsBursts bursts = bursts_of(n + 1);
    ts_copy_in(&block->site, &to, &from, &bursts);
}

static void run_pad_in(Block *block, const uint64_t *n)
{
    const TsLocal to = local(block, n[0]);
    const TsGlobal from = global(block);
    const TsBursts bursts = bursts_of(n + 1);
    ts_copy_pad_in(&block->site, &to, &from, &bursts,
                   &(TsPadding){n[7] % 2, (uint8_t)n[5], (uint8_t)n[6], scalar(block, n[7])});
}

static void run_copy_out(Block *block, const uint64_t *n)
{
    const TsGlobal to = global(block);
    const TsLocal from = local(block, n[0]);
    const TsBursts bursts = bursts_of(n + 1);
    (n[5] % 2 ? ts_copy_pad_out : ts_copy_out)(&block->site, &to, &from, &bursts);
}

static void run_copy_within(Block *block, const uint64_t *n)
{
    const TsLocal to = local(block, DST), from = local(block, A);
    const TsBursts bursts = bursts_of(n);
    ts_copy_within(&block->site, &to, &from, &bursts);
}

static void run_fill(Block *block, const uint64_t *n)
{
    const TsGlobal to = global(block);
    (n[2] % 2 ? ts_init_output : ts_fill_global)(&block->site, &to, n[0], scalar(block, n[1]));
}

static void run_atomic(Block *block, const uint64_t *n)
{
    if (n[1] % 2) {
        ts_set_atomic_type(&block->site, block->element.type);
    } else {
        ts_set_atomic(&block->site, n[0] % TS_ATOMIC_COUNT, block->element.type);
    }
}

static void run_local_value(Block *block, const uint64_t *n)
{
    uint64_t value[LARGEST_ELEMENT / sizeof(uint64_t)] = {n[2]};
    const TsLocal tensor = local(block, n[1]);
    if (n[0] % 3 == 0) {
        ts_set_local(&block->site, &tensor, value);
    } else {
        (n[0] % 3 == 1 ? ts_get_local : ts_peek_local)(&block->site, &tensor, value);
    }
}

static void run_global_value(Block *block, const uint64_t *n)
{
    uint64_t value[LARGEST_ELEMENT / sizeof(uint64_t)] = {n[1]};
    const TsGlobal tensor = global(block);
    if (n[0] % 3 == 0) {
        ts_set_global(&block->site, &tensor, value);
    } else {
        (n[0] % 3 == 1 ? ts_get_global : ts_peek_global)(&block->site, &tensor, value);
    }
}

static void run_pointer(Block *block, const uint64_t *n)
{
    TsLocal row = local(block, n[0]);
    ts_locate_row(&block->site, (uintptr_t)ts_local_pointer(&block->site, &row) + (uint32_t)n[1],
                  &row);
    PICK(block->tensors, n[0]).span = (TsSpan){row.buffer, row.offset, 0};
}

static void run_dump(Block *block, const uint64_t *n)
{
    const TsLocal in_ub = local(block, n[0]);
    const TsGlobal in_gm = global(block);
    ts_dump_local(&block->site, &in_ub, 0, (uint8_t)n[1]);
    ts_dump_global(&block->site, &in_gm, 1, (uint8_t)n[1]);
}

/* --- The vector unit -------------------------------------------------------------------------- */

static void run_mask(Block *block, const uint64_t *n)
{
    ts_set_counter_mode(&block->site, n[0] % 2);
    ts_set_vector_mask(&block->site, &block->extent);
}

static int source_count(TsElementwise which)
{
    bool is_binary =
        which <= TS_VECTOR_OR || (which >= TS_VECTOR_MUL_ADD_DST && which <= TS_VECTOR_MUL_CAST);
    return which == TS_VECTOR_DUPLICATE ? 0 : 1 + is_binary;
}

static void run_elementwise(Block *block, const uint64_t *n)
{
    TsElementwise which = n[0] % (TS_VECTOR_COPY + 1);
    TsVectorCall call = call_with(block, source_count(which));
    call.scalar = scalar(block, n[1]);
    call.mode = (int)(n[2] % 2);
    if (which >= TS_VECTOR_ADDS && which <= TS_VECTOR_ORS) {
        call.scalar_first = n[2] % 2;
        call.scalar_source = n[3] % 2 ? local(block, B) : (TsLocal){0};
    } else if (which >= TS_VECTOR_AXPY && which <= TS_VECTOR_MUL_CAST && n[3] > 0) {
        call.dst.tensor = local_as(block, DST, element_of(n[3]));
    }
    ts_elementwise(&block->site, which, &call);
}

static void run_cast(Block *block, const uint64_t *n)
{
    TsVectorCall call = call_with(block, 1);
    call.dst.tensor = local_as(block, DST, element_of(n[0]));
    call.mode = (uint8_t)n[1];
    if (n[2] > 0) {
        ts_set_deq_scale(&block->site, (uint16_t)n[2]);
    }
    ts_cast(&block->site, &call);
}

static void run_compare(Block *block, const uint64_t *n)
{
    TsVectorCall call = call_with(block, n[1] % 3 == 0 ? 1 : 2);
    call.dst.tensor = n[1] % 3 == 2 ? (TsLocal){0} : local_as(block, MASK, element_of(TS_UINT8));
    call.mode = (uint8_t)n[0];
    call.scalar = scalar(block, n[2]);
    ts_compare(&block->site, &call);
}

static void run_select(Block *block, const uint64_t *n)
{
    const TsLocal mask = local_as(block, MASK, element_of(TS_UINT8));
    TsVectorCall call = call_with(block, n[1] % 3 == 0 ? 1 : 2);
    call.mode = (uint8_t)n[0];
    call.scalar = scalar(block, n[2]);
    ts_select(&block->site, &call, n[1] % 3 == 2 ? NULL : &mask);
}

static void run_compare_mask(Block *block, const uint64_t *n)
{
    const TsLocal mask = local(block, MASK);
    (n[0] % 2 ? ts_set_compare_mask : ts_get_compare_mask)(&block->site, &mask);
}

static void run_registers(Block *block, const uint64_t *n)
{
    (void)n;
    ts_get_reduced(&block->site, &(uint64_t){0}, &(uint64_t){0});
    ts_compare_mask_scalar(&block->site, block->element.size);
}

static void run_reduce_groups(Block *block, const uint64_t *n)
{
    TsVectorCall call = call_with(block, 1);
    call.mode = (int)(n[2] % 4);
    ts_reduce_groups(&block->site, n[0] % (TS_REDUCE_MIN + 1), n[1] % (TS_EACH_REPEAT + 1), &call);
}

static void run_reduce_all(Block *block, const uint64_t *n)
{
    TsVectorCall call = call_with(block, 2);
    call.mode = (int)(n[1] % 2);
    ts_reduce_all(&block->site, n[0] % (TS_REDUCE_MIN + 1), &call);
}

static void run_by_offsets(Block *block, const uint64_t *n)
{
    static void (*const calls[])(const TsSite *, const TsVectorCall *) = {ts_gather, ts_scatter,
                                                                          ts_gather_blocks};
    TsVectorCall call = call_with(block, 2);
    call.extent.repeats = (uint8_t)call.extent.repeats;
    call.b.tensor = local_as(block, B, element_of(TS_UINT32));
    call.scalar = (uint32_t)n[1];
    PICK(calls, n[0])(&block->site, &call);
}

static void run_move(Block *block, const uint64_t *n)
{
    TsVectorCall call = call_with(block, 1);
    call.extent.repeats = (uint8_t)call.extent.repeats;
    (n[0] % 2 ? ts_transpose : ts_broadcast_blocks)(&block->site, &call);
}

static void run_gather_mask(Block *block, const uint64_t *n)
{
    TsVectorCall call = call_with(block, n[0] == 0 ? 2 : 1);
    call.extent = (TsExtent){TS_FORM_LANES, true, (uint32_t)n[2], .repeats = (uint16_t)n[3]};
    call.mode = (uint8_t)n[0];
    call.scalar = n[1] % 2;
    ts_gather_mask(&block->site, &call);
}

static void run_index(Block *block, const uint64_t *n)
{
    TsVectorCall call = call_with(block, 0);
    call.scalar = scalar(block, n[0]);
    ts_create_index(&block->site, &call);
}

static void run_images(Block *block, const uint64_t *n)
{
    TsVectorCall call = call_with(block, 2);
    call.b.tensor = local_as(block, B, element_of(TS_UINT8));
    ts_transpose_images(&block->site, &call,
                        &(TsImages){(uint16_t)n[0], (uint16_t)n[1], (uint32_t)n[2], n[3] % 2});
}

static void run_row_lists(Block *block, const uint64_t *n)
{
    TsRowLists rows = {.dst_high_half = n[0] % 2,
                       .source_high_half = n[0] / 2 % 2,
                       .repeats = (uint8_t)n[1],
                       .dst_repeat_stride = (uint16_t)n[2],
                       .source_repeat_stride = (uint16_t)n[3]};
    for (int64_t i = 0; i < TS_TRANSPOSE_ROWS; i++) {
        rows.dst[i] = local(block, DST);
        rows.dst[i].offset += i * (int16_t)n[4];
        rows.source[i] = local(block, A);
        rows.source[i].offset += i * (int16_t)n[5];
    }
    ts_transpose_rows(&block->site, &rows);
}

/* --- The high-level API ----------------------------------------------------------------------- */

static TsRows rows_of(const TsLocal *tensor, const uint64_t *n)
{
    return (TsRows){tensor, (uint32_t)n[0], (uint32_t)n[1], (uint32_t)n[2]};
}

static void run_function(Block *block, const uint64_t *n)
{
    const TsLocal to = local(block, DST), a = local(block, A), b = local(block, B);
    ts_function(&block->site, n[0] % (TS_FUNCTION_Swish + 1), &to, &(TsFunctionArgument){&a, 0},
                &(TsFunctionArgument){n[2] % 2 ? &b : NULL, (int32_t)n[2]}, (uint32_t)n[1],
                n[3] == 0 ? TS_SPARE_SCRATCH : (int64_t)(uint32_t)n[3]);
}

static void run_progression(Block *block, const uint64_t *n)
{
    const TsLocal to = local(block, DST);
    ts_progression(&block->site, &to, (int32_t)n[0], (int32_t)n[1], (uint32_t)n[2]);
}

static void run_fold(Block *block, const uint64_t *n)
{
    const TsLocal to = local(block, DST), from = local(block, A);
    const TsRows rows = rows_of(&from, n);
    ts_fold(&block->site, "Fold", n[3] % (TS_FOLD_PRODUCT + 1), &to, &rows, n[4] % 2);
}

static void run_softmax(Block *block, const uint64_t *n)
{
    const TsLocal to = local(block, DST), from = local(block, A);
    const TsLocal sums = local_as(block, B, element_of(n[4]));
    const TsLocal maxima = local_as(block, MASK, element_of(n[4]));
    const TsRows rows = rows_of(&from, n);
    ts_softmax(&block->site, &to, n[3] % 2 ? &sums : NULL, n[3] % 2 ? &maxima : NULL, &rows);
}

static void run_broadcast(Block *block, const uint64_t *n)
{
    const TsLocal to = local(block, DST), from = local(block, A);
    ts_broadcast(&block->site, &(TsRows){&to, (uint32_t)n[0], (uint32_t)n[1], (uint32_t)n[1]},
                 &(TsRows){&from, (uint32_t)n[2], (uint32_t)n[3], (uint32_t)n[3]});
}

static void run_pad_rows(Block *block, const uint64_t *n)
{
    const TsLocal to = local(block, DST), from = local(block, A);
    const TsRows rows = rows_of(&from, n);
    ts_pad_rows(&block->site, &to, &rows, (uint16_t)n[3], (uint16_t)n[4], (int32_t)n[5]);
}

/* --- The script ------------------------------------------------------------------------------- */

/* X(word). Each has a function, which gets the statement's numbers. */
/* clang-format off */
#define EACH_WORD(X)                                                                               \
    X(type) X(global) X(slice) X(strides) X(count) X(lanes) X(bits)                                \
    X(buffer) X(place) X(spare) X(pool) X(reset) X(queue) X(alloc) X(enqueue) X(dequeue) X(free)   \
    X(free_events) X(take_event) X(flag) X(barrier) X(sync_all)                                    \
    X(copy_in) X(pad_in) X(copy_out) X(copy_within) X(fill) X(atomic) X(local_value)               \
    X(global_value) X(pointer) X(dump)                                                             \
    X(mask) X(elementwise) X(cast) X(compare) X(select) X(compare_mask) X(registers)               \
    X(reduce_groups) X(reduce_all) X(by_offsets) X(move) X(gather_mask) X(index) X(images)         \
    X(row_lists) X(function) X(progression) X(fold) X(softmax) X(broadcast) X(pad_rows)
/* clang-format on */

typedef void Action(Block *block, const uint64_t *numbers);

static Action *find_action(const char *word)
{
#define ACTION_ROW(word) {#word, run_##word},
    static const struct {
        const char *word;
        Action *action;
    } rows[] = {EACH_WORD(ACTION_ROW)};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (*rows[i].word == *word && strcmp(rows[i].word, word) == 0) {
            return rows[i].action;
        }
    }
    return NULL;
}

bool scripted_kernel_knows(const char *word)
{
    return find_action(word) != NULL;
}

void scripted_kernel(TsDevice *device, void *const *arguments)
{
    const KernelScript *script = arguments[0];
    Block block = {{.device = device, .file = "kernel.cpp"},
                   script,
                   .arenas[1].pool_capacity = 4,
                   .queues = {{{TS_PIPE_MTE2, TS_PIPE_VECTOR}, .depth = 2},
                              {{TS_PIPE_VECTOR, TS_PIPE_MTE3}, .depth = 1},
                              {{TS_PIPE_MTE2, TS_PIPE_MTE3}, .depth = 100},
                              {{TS_PIPE_MTE2, TS_PIPE_VECTOR}, .depth = 0}},
                   .element = element_of(TS_FLOAT16)};
    for (size_t i = 0; i < TENSOR_COUNT; i++) {
        block.tensors[i].span.buffer = TS_NO_BUFFER;
        run_strides(&block, (const uint64_t[]){i, 1, 8});
    }
    for (uint64_t i = 0; i < script->rounds * script->count; i++) {
        const Statement *statement = &script->statements[i % script->count];
        block.site.line = (int)(i % script->count) + 2;
        find_action(statement->word)(&block, statement->numbers);
    }
}
