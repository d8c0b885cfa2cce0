/* What a kernel and the simulated chip pass to each other. This folder is read as C by the device
 * and as C++ by operators. Its functions are exported by the program that loads the kernel. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
#define TS_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define TS_EXPORT __attribute__((visibility("default")))
#endif

typedef struct TsDevice TsDevice;

/* A call in the user's source, and the chip that it is made on. */
typedef struct {
    TsDevice *device;
    const char *file;
    int line;
} TsSite;

/* In the order of DType. */
typedef enum {
    TS_FLOAT16,
    TS_BFLOAT16,
    TS_FLOAT32,
    TS_INT8,
    TS_UINT8,
    TS_INT16,
    TS_INT32,
    TS_INT64,
    TS_UINT64,
    TS_BOOL,
    TS_UINT16,
    TS_UINT32,
    TS_OTHER_TYPE, /* such as double. It can be copied, but not computed on */
} TsType;

typedef enum {
    TS_PIPE_SCALAR,
    TS_PIPE_VECTOR,
    TS_PIPE_MTE2, /* copies into UB */
    TS_PIPE_MTE3, /* copies out of UB */
    TS_PIPE_COUNT,
} TsPipe;

enum {
    TS_NO_BUFFER = -1
};

/* Where a LocalTensor starts. */
typedef struct {
    int64_t offset; /* bytes from the start of UB */
    int32_t buffer; /* the core's buffer that it was taken from, or TS_NO_BUFFER */
    TsType type;
    uint32_t element_size;
} TsLocal;

/* Where a GlobalTensor starts. The address is a real pointer, which the kernel may also use. */
typedef struct {
    uintptr_t address;
    TsType type;
    uint32_t element_size;
} TsGlobal;

/* A built kernel exports this. It runs one block, with one argument for each of the kernel's
 * parameters: the address itself for a pointer, and the address of the value for anything else. */
typedef void TsKernelEntry(TsDevice *device, void *const *arguments);
#define TS_KERNEL_ENTRY "ts_kernel_entry"

TS_EXPORT int64_t ts_block_index(TsDevice *device);
TS_EXPORT int64_t ts_block_count(TsDevice *device);

/* Ends the launch, because the kernel called something that Tilescope does not model. */
TS_EXPORT __attribute__((noreturn)) void ts_not_modelled(const TsSite *site, const char *name);

/* GetValue and SetValue, on the element at which the tensor starts. */
TS_EXPORT void ts_get_local(const TsSite *site, const TsLocal *from, void *value);
TS_EXPORT void ts_set_local(const TsSite *site, const TsLocal *to, const void *value);
TS_EXPORT void ts_get_global(const TsSite *site, const TsGlobal *from, void *value);
TS_EXPORT void ts_set_global(const TsSite *site, const TsGlobal *to, const void *value);

/* These give an element without telling the checkers. Outside UB, they leave the value as it is. */
TS_EXPORT void ts_peek_local(const TsSite *site, const TsLocal *from, void *value);
TS_EXPORT void ts_peek_global(const TsSite *site, const TsGlobal *from, void *value);

/* GetPhyAddr. From then on, the device cannot see all that is done to that buffer. */
TS_EXPORT void *ts_local_pointer(const TsSite *site, const TsLocal *tensor);
