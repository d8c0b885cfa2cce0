/* Reads POST /operators/{id}/launches, from JSON or from a form. */
#pragma once

#include "app/api/request_json.h"
#include "app/service/service.h"

enum {
    /* A parameter that is both read and written may have values and a golden. */
    MAX_GIVEN_TENSORS = 2 * MAX_PARAMETERS
};

/* What `request.tensors` points to. */
typedef struct {
    Shape shape;
    DType dtype;
    ValueRange range;
    Text elements;
    const Json *values, *golden; /* given in JSON, and made into the two files below */
    Text values_file, golden_file;
} TensorInput;

/* Zeroed, it may be freed. It is large, and must not move, because the request points into it. */
typedef struct {
    LaunchRequest request;
    Json *body;
    Chip chip;
    bool warm_cache;
    DType dtype;
    Shape shape;
    ValueRange range;
    Tolerances tolerances;
    Expectation expectations[MAX_PARAMETERS];
    TensorRequest tensors[MAX_GIVEN_TENSORS];
    TensorInput given[MAX_GIVEN_TENSORS];
    AttributeRequest attributes[MAX_ATTRIBUTES];
    Text attribute_texts[MAX_ATTRIBUTES];
} LaunchInput;

/* Fills all of the request but its time limit. */
bool launch_read(const Service *service, const HttpRequest *request, const Project *project,
                 LaunchInput *input, Error *error);
void launch_input_free(LaunchInput *input);
