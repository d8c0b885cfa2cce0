/* The combinations of types and formats that an operator declares. */
#pragma once

#include "simulator/host/definition.h"

/* Adds the variants of every SoC, each once, to a signature that has its parameters and SoCs. */
bool variants_read(const TsDefinition *definition, Signature *signature, SocVariants *variants,
                   Error *error);
