/* The arguments of `tilescope run`. */
#pragma once

#include <stdio.h>

#include "simulator/engine/simulator.h"

enum {
    MAX_NAMED_OPTIONS = 4 * MAX_PARAMETERS
};

/* One option that names a tensor. */
typedef struct {
    enum {
        TENSOR_INPUT,
        TENSOR_OUTPUT,
        TENSOR_GOLDEN,
        TENSOR_SHAPE,
        TENSOR_DTYPE,
    } kind;
    const char *name, *path;
    Shape shape;
    DType dtype;
} TensorOption;

/* The texts point into the arguments, and are NULL where none was given. */
typedef struct {
    const char *project, *chip, *cann_dir, *cache_dir, *compiler;
    bool json, tiling_only, help, has_dtype, has_shape;
    DType dtype;
    Shape shape;
    uint64_t seed, block_dim, seconds;
    size_t tensor_count, attribute_count;
    TensorOption tensors[MAX_NAMED_OPTIONS];
    AttributeRequest attributes[MAX_NAMED_OPTIONS];
} RunOptions;

/* The arguments start with the verb. Each NAME=VALUE is cut in two where it stands. */
bool run_options_read(int argc, char **argv, RunOptions *options, Error *error);

void run_options_print_help(FILE *out);
