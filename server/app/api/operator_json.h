/* What the routes under /operators share. */
#pragma once

#include <math.h>

#include "app/http/http.h"
#include "simulator/engine/simulator.h"

bool read_operator_id(const HttpRequest *request, uint64_t *id, Error *error);

/* Reads a form of files, an archive, or JSON with `files`. The caller frees the project. */
Project *read_project(const HttpRequest *request, Error *error);

/* The work stops when the request is abandoned, which happens at the request's own deadline too. */
static inline TimeLimit request_time_limit(const HttpRequest *request)
{
    return (TimeLimit){.deadline_ms = INFINITY, .cancel = request->abandoned};
}

typedef struct {
    bool is_built; /* otherwise the findings say why not */
    Signature signature;
    OperatorFindings findings;
} OperatorDescription;

/* Builds the host code and asks what it defines. The caller frees the result. */
OperatorDescription *describe_project(Simulator *simulator, const Project *project,
                                      const HttpRequest *request, Error *error);
