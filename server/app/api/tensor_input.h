/* The tensors of a request, each given in JSON or as a file of a form.
 *
 * Find them, resolve their type, then their shapes, and only then load them: nothing before that
 * allocates, so a request can be refused cheaply. They borrow from the request and its body. */
#pragma once

#include "app/api/request_json.h"
#include "core/base/pool.h"
#include "core/formats/tensor_file.h"
#include "core/tensor/broadcast.h"

typedef struct {
    const char *field;
    const Json *json; /* NULL for a file */
    TensorFile file;
    bool misnamed; /* a raw file that is called .npy, and may be a damaged one */
    Shape shape;   /* a raw file's is unknown until it is resolved */
} TensorInput;

/* Succeeds for an absent tensor too. */
bool input_find(const HttpRequest *request, const Json *body, const char *field, TensorInput *input,
                Error *error);

static inline bool input_is_given(const TensorInput *input)
{
    return input->json || input->file.bytes;
}

static inline bool input_is_raw(const TensorInput *input)
{
    return input->file.bytes && !input->file.is_npy;
}

/* Checks the .npy files against `dtype` and each other, and sets that field if it is absent. */
bool inputs_resolve_dtype(const TensorInput inputs[INPUT_COUNT], Json *body, Error *error);

/* Applies `shape` and `shape2`. */
bool inputs_resolve_shapes(TensorInput inputs[INPUT_COUNT], const Json *body, DType dtype,
                           Error *error);

/* The bytes that loading it allocates. */
uint64_t input_footprint(const TensorInput *input, DType dtype);

/* Call it once. The tensor may borrow the request's bytes. */
bool input_load(const TensorInput *input, DType dtype, Pool *pool, Tensor *tensor, Error *error);
