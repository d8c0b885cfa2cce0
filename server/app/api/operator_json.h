/* What the routes under /operators share. */
#pragma once

#include <math.h>

#include "app/http/http.h"
#include "core/json/read.h"
#include "simulator/engine/simulator.h"

bool read_operator_id(const HttpRequest *request, uint64_t *id, Error *error);

/* Reads a form of files, an archive, or JSON with `files`. The caller frees the project. */
Project *read_project(const HttpRequest *request, Error *error);

/* Reads `files`. The body may be a whole reply to POST /exports. The caller frees the list, which
 * borrows from the body. */
ProjectFile *read_file_list(const Json *body, size_t *count, Error *error);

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
