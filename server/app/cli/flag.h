/* One flag of a verb, and the functions that read its value. */
#pragma once

#include "app/cli/verb_options.h"

typedef struct Flag Flag;

/* `value` is NULL for a switch that was given none. */
typedef bool FlagReader(const Flag *flag, char *value, VerbOptions *options, Error *error);

struct Flag {
    const char *name, *placeholder; /* a switch has an empty placeholder */
    FlagReader *read;
    size_t detail;  /* what its reader needs to know */
    unsigned verbs; /* a bit for each verb that takes it */
    const char *help;
};

/* The detail is the offset of a member of VerbOptions. */
FlagReader flag_read_switch, flag_read_text, flag_read_seed, flag_read_block_dim, flag_read_seconds,
    flag_read_cases;

/* These have no detail. */
FlagReader flag_read_chip, flag_read_values, flag_read_cache, flag_read_tolerance,
    flag_read_attribute, flag_read_expectation;

/* The detail is a TensorOptionKind. */
FlagReader flag_read_tensor;

/* Keeps the value among `fields`. The detail is FIELD_ONCE or FIELD_REPEATS. */
FlagReader flag_read_field;

enum {
    FIELD_ONCE,
    FIELD_REPEATS,
};
