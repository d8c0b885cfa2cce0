/* Compiles operators against Tilescope's Ascend C headers, and keeps the results in a cache folder
 * of bounded size. Any thread may call, and several processes may share the folder. */
#pragma once

#include <limits.h>

#include "core/base/time_limit.h"
#include "simulator/contract/case.h"
#include "simulator/contract/finding.h"
#include "simulator/project/project.h"

typedef struct Builder Builder;

typedef struct {
    const char *compiler; /* a path, or a name to find on PATH */
    const char *cache_folder;
    uint64_t cache_bytes;
    bool confined; /* the compiler runs in the sandbox */
    /* Called before the host's headers are precompiled, which takes seconds. May be NULL. */
    void (*announce_wait)(void);
} BuilderOptions;

/* It starts no compiler yet, so it succeeds where there is none. The options are copied. */
Builder *builder_create(const BuilderOptions *options, Error *error);
void builder_destroy(Builder *builder);

/* It looks each time, so a compiler that is installed later is found without a restart. */
bool builder_finds_compiler(const char *name);

typedef enum {
    BUILD_DONE,
    BUILD_REFUSED, /* the findings say why: build_failed or not_modelled */
    BUILD_ERROR,   /* the error says why, such as a missing compiler or a cancelled request */
} BuildResult;

/* A shared object in the cache. It is not evicted for some minutes after it was asked for. Its
 * __FILE__ strings and line tables have the project's own relative paths. */
typedef struct {
    char path[PATH_MAX];
    bool was_cached;
} BuiltLibrary;

typedef struct {
    const Project *project;
    const TimeLimit *time_limit;
    OperatorFindings *findings;
} BuildRequest;

/* The library that host_load takes. */
BuildResult build_host(Builder *builder, const BuildRequest *request, BuiltLibrary *library,
                       Error *error);

/* A library that exports TS_KERNEL_ENTRY, for the case's variant and family. The entry's arguments
 * are the inputs, the outputs, the workspace and the tiling. If the kernel reads its tiling as a
 * plain struct, that struct is added to `structs`, last. */
BuildResult build_kernel(Builder *builder, const BuildRequest *request, const Signature *signature,
                         const Case *a_case, const KernelChoice *choice, BuiltLibrary *library,
                         TilingStructs *structs, Error *error);

/* A value that the user gives by name. */
typedef struct {
    const char *name, *value;
} NamedValue;

/* A kernel that is launched directly. It is large, and owns nothing. */
typedef struct {
    /* It has one variant. Each pointer is a Parameter: an output if its name or place suggests so,
     * and DTYPE_NOT_MODELLED if the source does not show its type. Each number, each field of a
     * struct and each field behind a pointer to a struct is a required Attribute. */
    Signature signature;

    /* In the order of the kernel's parameters. What is not a tensor is `size` bytes, which the
     * entry takes by their address. */
    size_t argument_count;
    struct {
        bool is_tensor;
        size_t parameter; /* of a tensor, in the signature */
        uint32_t size;
    } arguments[MAX_PARAMETERS];

    /* Where each attribute of the signature goes. */
    struct {
        size_t argument;
        uint32_t offset, count;
        DType dtype;
    } places[MAX_ATTRIBUTES];

    /* Bit i is set if given value i chose the kernel or a template argument. */
    uint64_t values_used;
} LoneKernel;

/* Builds the __global__ function of a PROJECT_LONE_KERNEL. Among the values, "kernel" chooses one
 * of several functions, and a template parameter's name gives its argument. Template arguments that
 * are not given are those of the first launch in the source. Other values are passed over. */
BuildResult build_lone_kernel(Builder *builder, const BuildRequest *request, const Family *family,
                              const NamedValue *values, size_t value_count, BuiltLibrary *library,
                              LoneKernel *kernel, Error *error);

/* Fills the bytes of an argument that is not a tensor. `attributes` is indexed as the signature's
 * are, and one that is not set is 0. Fails on a value that does not fit its field. */
bool lone_kernel_pack(const LoneKernel *kernel, size_t argument, const AttributeValue *attributes,
                      void *bytes, Error *error);

/* The line of the user's source for the innermost of these code addresses that has one. They are
 * offsets into the library, as a crash's backtrace gives them. Zeroed if none has. */
SourceLine builder_locate(Builder *builder, const BuiltLibrary *library, const uint64_t *offsets,
                          size_t count);
