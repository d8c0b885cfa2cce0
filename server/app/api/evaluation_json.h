/* The request and the reply of POST /compare. */
#pragma once

#include "app/http/http.h"
#include "app/service/service.h"
#include "planner/evaluate/evaluation.h"

typedef enum {
    FORMAT_JSON,
    FORMAT_BIN,
    FORMAT_NPY,
    FORMAT_COUNT,
} OutputFormat;

/* What the reply is to show. */
typedef struct {
    OutputFormat format;
} EvaluationView;

/* Both results start zeroed. The evaluation's tensors may borrow the request's bytes. */
bool evaluation_read(const Service *service, const HttpRequest *request, Evaluation *evaluation,
                     EvaluationView *view, Error *error);

/* A reply that is a file takes over the output's memory. */
void evaluation_write(Evaluation *evaluation, const EvaluationView *view, const Pool *pool,
                      HttpReply *reply);
