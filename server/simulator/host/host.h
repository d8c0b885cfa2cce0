/* An operator's host code: its definition, shape and type inference, and tiling function.
 *
 * These functions run the user's code in the calling process, so only the confined child may call
 * them. They catch its exceptions, but not its signals. */
#pragma once

#include "simulator/contract/case.h"
#include "simulator/contract/finding.h"
#include "simulator/include/tilescope/abi/host.h"

typedef struct Host Host;

/* Loads a shared object that was built from the op_host sources and tilescope/host/entry.cpp. It
 * stays loaded until the process ends. An error says what the library lacks. */
Host *host_load(const char *library, Error *error);

/* As host_load, for host code that is part of this program. */
Host *host_open(TsHostEntry *entry, Error *error);

/* Fails if no operator is defined, if several are, or if one is past a limit of Signature. */
bool host_describe(Host *host, Signature *signature, Error *error);

typedef enum {
    HOST_ACCEPTED,
    HOST_DECLINED, /* it returned a failure, which is no fault */
    HOST_FAILED,   /* a finding says why */
} HostResult;

/* In these two, `values` has each input's elements, or NULL where they are not known. */

/* Sets the shape of each output that is not present yet, and checks the inferred types. */
HostResult host_infer(Host *host, const Signature *signature, Case *a_case,
                      const void *const *values, OperatorFindings *findings);

HostResult host_tile(Host *host, const Signature *signature, const Case *a_case,
                     const void *const *values, HostTiling *tiling, OperatorFindings *findings);
