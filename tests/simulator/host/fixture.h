/* The operator that is linked into a test, and one case of it on a chip with 48 vector cores. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "simulator/host/host.h"

TsHostEntry ts_host_entry;

static Host *host;
static Signature signature;
static Case a_case;
static HostTiling tiling;
static OperatorFindings findings;

static int open_operator(void **state)
{
    (void)state;
    Error error;
    host = host_open(ts_host_entry, &error);
    return host && host_describe(host, &signature, &error) ? 0 : -1;
}

static void start_case(const char *family)
{
    memset(&a_case, 0, sizeof a_case);
    memset(&findings, 0, sizeof findings);
    a_case.chip = (Chip){.family = family_find(family),
                         .split = true,
                         .ai_cores = 24,
                         .cube_cores = 24,
                         .vector_cores = 48,
                         .ub = 196608};
}

static void give(size_t parameter, Shape shape)
{
    a_case.tensors[parameter] = (CaseTensor){true, shape};
}

static HostResult infer_and_tile(void)
{
    HostResult result = host_infer(host, &signature, &a_case, NULL, &findings);
    return result == HOST_ACCEPTED ? host_tile(host, &signature, &a_case, NULL, &tiling, &findings)
                                   : result;
}

static uint32_t word_at(size_t offset)
{
    uint32_t word;
    memcpy(&word, tiling.bytes + offset, sizeof word);
    return word;
}
