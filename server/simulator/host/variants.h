/* The combinations of types and formats that an operator declares. */
#pragma once

#include "simulator/host/definition.h"

/* What the definition says about a parameter, for one SoC or with a NULL `soc` for all. */
const TsParameter *definition_find(const TsDefinition *definition, const char *name, bool is_output,
                                   const char *soc);

/* Adds the variants of every SoC, each once, to a signature that has its parameters and SoCs. */
bool variants_read(const TsDefinition *definition, Signature *signature, SocVariants *variants,
                   Error *error);
