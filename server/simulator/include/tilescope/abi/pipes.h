/* Buffers, queues, flags and copies. As on the chip, a queue's state lives in the kernel's own
 * object, so a copy of a TQue goes its own way. */
#pragma once

#include "device.h"

enum {
    TS_MAX_QUEUE_BUFFERS = 64
};

/* The two pipes of a HardEvent. */
typedef struct {
    TsPipe from, to;
} TsRoute;

/* The part of UB that a TPipe or a TBufPool hands out. */
typedef struct {
    uint32_t identity; /* 0 until it has a buffer */
    uint32_t buffer_count;
    uint32_t pool_capacity;    /* the bufIDSize of a TBufPool, or 0 for a TPipe */
    uint64_t start, next, end; /* only a pool has an end */
} TsArena;

typedef struct {
    TsRoute route; /* from the pipe that fills a buffer to the pipe that uses it */
    uint32_t depth;
    uint32_t buffer_count, cursor, head, tail;
    int32_t length;
    int16_t buffers[TS_MAX_QUEUE_BUFFERS];
    int16_t entries[TS_MAX_QUEUE_BUFFERS]; /* a buffer plus 1, or 0 if EnQue never got there */
} TsQueue;

/* A whole buffer, or TS_NO_BUFFER. */
typedef struct {
    int32_t buffer;
    int64_t offset;
    uint32_t size;
} TsSpan;

/* `object` is what GetTPipePtr gives from then on. */
TS_EXPORT void ts_pipe_begin(const TsSite *site, void *object);
TS_EXPORT void *ts_current_pipe(TsDevice *device);
TS_EXPORT void ts_reset_modes(const TsSite *site);

/* Waits for the arena's freed buffers, and empties it. */
TS_EXPORT void ts_arena_reset(const TsSite *site, TsArena *arena);
TS_EXPORT void ts_init_pool(const TsSite *site, TsArena *parent, TsArena *pool, uint32_t size);
TS_EXPORT TsSpan ts_init_buffer(const TsSite *site, TsArena *arena, uint32_t size);
TS_EXPORT void ts_init_queue(const TsSite *site, TsArena *arena, TsQueue *queue, uint32_t count,
                             uint32_t size);

/* A tensor at an address that the kernel chose, and the UB that TPipe has not handed out. */
TS_EXPORT TsSpan ts_place_buffer(const TsSite *site, uint32_t address, uint32_t size);
TS_EXPORT TsSpan ts_spare_buffer(const TsSite *site);

TS_EXPORT TsSpan ts_alloc_tensor(const TsSite *site, TsQueue *queue);
TS_EXPORT void ts_enqueue(const TsSite *site, TsQueue *queue, TsRoute route, int32_t buffer);
TS_EXPORT TsSpan ts_dequeue(const TsSite *site, TsQueue *queue, TsRoute route);
TS_EXPORT void ts_dequeue_in_place(const TsSite *site, const TsQueue *queue, int32_t buffer);
TS_EXPORT void ts_free_tensor(const TsSite *site, const TsQueue *queue, int32_t buffer);
TS_EXPORT void ts_free_all_events(const TsSite *site, const TsQueue *queue);
TS_EXPORT bool ts_has_idle_buffer(const TsSite *site, const TsQueue *queue);

/* The lowest event ID that is not taken. FetchEventID leaves it so, and AllocEventID takes it. */
TS_EXPORT int32_t ts_find_event(const TsSite *site, TsRoute route, bool take);
TS_EXPORT void ts_release_event(const TsSite *site, TsRoute route, int32_t id);
TS_EXPORT void ts_set_flag(const TsSite *site, TsRoute route, int32_t id);
TS_EXPORT void ts_wait_flag(const TsSite *site, TsRoute route, int32_t id);

/* TS_PIPE_COUNT is PIPE_ALL. */
TS_EXPORT void ts_barrier(const TsSite *site, TsPipe pipe);

/* `flags` is NULL for the hardware form. `cores` is the number that take part, or 0 for all. */
TS_EXPORT void ts_sync_all(const TsSite *site, const TsGlobal *flags, int32_t cores);

/* The fields of DataCopyParams, in the units that the call gives them. */
typedef struct {
    uint32_t count, length;
    int64_t from_gap, to_gap;
} TsBursts;

typedef struct {
    bool has_value;
    uint8_t left, right; /* elements */
    uint64_t value;      /* its bits */
} TsPadding;

typedef enum {
    TS_ATOMIC_NONE,
    TS_ATOMIC_ADD,
    TS_ATOMIC_MAX,
    TS_ATOMIC_MIN,
    TS_ATOMIC_COUNT,
} TsAtomic;

TS_EXPORT void ts_copy_in(const TsSite *site, const TsLocal *to, const TsGlobal *from,
                          const TsBursts *bursts);
TS_EXPORT void ts_copy_out(const TsSite *site, const TsGlobal *to, const TsLocal *from,
                           const TsBursts *bursts);
TS_EXPORT void ts_copy_within(const TsSite *site, const TsLocal *to, const TsLocal *from,
                              const TsBursts *bursts);
TS_EXPORT void ts_copy_pad_in(const TsSite *site, const TsLocal *to, const TsGlobal *from,
                              const TsBursts *bursts, const TsPadding *padding);
TS_EXPORT void ts_copy_pad_out(const TsSite *site, const TsGlobal *to, const TsLocal *from,
                               const TsBursts *bursts);
TS_EXPORT void ts_set_pad_value(const TsSite *site, uint64_t bits);
TS_EXPORT void ts_fill_global(const TsSite *site, const TsGlobal *to, uint64_t count,
                              uint64_t bits);

/* The same, on the chips where InitOutput does anything. */
TS_EXPORT void ts_init_output(const TsSite *site, const TsGlobal *to, uint64_t count,
                              uint64_t bits);

/* The second keeps the operation, and changes only the type. */
TS_EXPORT void ts_set_atomic(const TsSite *site, TsAtomic operation, TsType type);
TS_EXPORT void ts_set_atomic_type(const TsSite *site, TsType type);
