/* The arguments of the verbs that work on an operator. */
#pragma once

#include <stdio.h>

#include "simulator/engine/simulator.h"

typedef enum {
    VERB_RUN,
    VERB_CHECK,
    VERB_SWEEP,
    VERB_PROVE,
    VERB_EXPORT,
    VERB_COUNT,
} Verb;

enum {
    MAX_OPTION_USES = 4 * MAX_PARAMETERS /* of one sort of option */
};

typedef enum {
    TENSOR_INPUT,
    TENSOR_OUTPUT,
    TENSOR_GOLDEN,
    TENSOR_ELEMENTS,
    TENSOR_SHAPE,
    TENSOR_DTYPE,
    TENSOR_RANGE,
} TensorOptionKind;

/* One option about tensors. The last three kinds need no name. */
typedef struct {
    TensorOptionKind kind;
    const char *name, *text;
    Shape shape;
    DType dtype;
    ValueRange range;
} TensorOption;

/* The texts point into the arguments, and are NULL where none was given. */
typedef struct {
    Verb verb;
    bool takes_lists; /* the verb may be given several chips, types and shapes */
    const char *project, *out, *cann_dir, *cache_dir, *compiler, *python, *trace;
    bool json, tiling_only, addresses_only, warm_cache, help;
    const char *op, *engine, *z3; /* of a proof */
    uint64_t proof_seconds;
    ValueKind values;
    Tolerance tolerance;
    uint64_t seed, block_dim, seconds, other_cores, cases;
    size_t chip_count, tensor_count, attribute_count, expectation_count;
    const char *chips[MAX_OPTION_USES];
    TensorOption tensors[MAX_OPTION_USES];
    AttributeRequest attributes[MAX_OPTION_USES];
    Expectation expectations[MAX_OPTION_USES];

    /* An export's flags, as they were given. A switch has an empty value. */
    size_t field_count;
    NamedValue fields[MAX_OPTION_USES];
} VerbOptions;

bool verb_find(const char *name, Verb *verb);

/* The arguments start with the verb. Each NAME=VALUE is cut in two where it stands. */
bool verb_options_read(Verb verb, int argc, char **argv, VerbOptions *options, Error *error);

/* The first option of this kind that names no tensor, or NULL. */
static inline const TensorOption *verb_options_general(const VerbOptions *options,
                                                       TensorOptionKind kind)
{
    for (size_t i = 0; i < options->tensor_count; i++) {
        if (options->tensors[i].kind == kind && !options->tensors[i].name) {
            return &options->tensors[i];
        }
    }
    return NULL;
}

/* The first value of this flag among `fields`, or NULL. */
static inline const char *verb_options_field(const VerbOptions *options, const char *flag)
{
    for (size_t i = 0; i < options->field_count; i++) {
        if (strcmp(options->fields[i].name, flag) == 0) {
            return options->fields[i].value;
        }
    }
    return NULL;
}

void verb_options_print_help(Verb verb, FILE *out);
