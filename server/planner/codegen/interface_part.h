/* The values that templates take from an operator's interface. */
#pragma once

#include "planner/codegen/interface.h"
#include "planner/codegen/template.h"

/* A type as msopgen's JSON spells it. */
const char *msopgen_type_name(DType dtype);

/* Writes a type in capitals, as it follows ge::DT_ and ACL_. */
void write_cann_type(DType dtype, Text *out);

/* Binds Name, name, UPPER, chip, input_count, tensor_count, msopgen_socs, kernel_parameters and
 * definition, and what templates/operator.json.in takes. */
void bind_interface(const Interface *interface, Bindings *bindings);

/* Binds what templates/copies.h.in takes: `plain` if any chip copies without DataCopyPad,
 * `pad_copies` if any copies with it, and `mixed_copies` if both hold. */
void bind_copies(Bindings *bindings, const Interface *interface, bool force_plain);
