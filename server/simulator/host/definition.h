/* Turns what a library says about its operator into a Signature. */
#pragma once

#include "simulator/contract/signature.h"
#include "simulator/include/tilescope/abi/host.h"

/* The variants of each SoC in Signature.socs. The last row is for every other SoC. */
typedef struct {
    bool allows[MAX_DECLARED_SOCS + 1][MAX_VARIANTS];
} SocVariants;

bool definition_read(const TsDefinition *definition, Signature *signature, SocVariants *variants,
                     Error *error);

/* A ge::DataType's name, such as DT_FLOAT. */
const char *cann_type_name(int32_t type);

/* A ge::Format's name after FORMAT_, such as ND. NULL if it is unknown. */
const char *cann_format_name(uint8_t format);
