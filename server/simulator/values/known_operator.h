/* The operators whose exact answers Tilescope has. One is recognised by its name and its signature
 * together. Any doubt means that it is not known, since a wrong guess would be a false alarm.
 *
 * Case, underscores and endings such as Custom and V2 do not count in the name. Both inputs must be
 * required, and they broadcast as in NumPy. The output of a comparison is bool, int8 or uint8. Any
 * other output has the type of the inputs. */
#pragma once

#include "core/tensor/operator.h"
#include "simulator/values/oracle.h"

/* What its name alone suggests. */
bool known_operator_by_name(const Signature *signature, Operator *op);

/* Whether a variant has the tensors and types of that operator, whatever its name is. */
bool known_operator_fits(Operator op, const Signature *signature, size_t variant);

bool known_operator_find(const Signature *signature, size_t variant, Operator *op);

/* As oracle_ask, for the operator that known_operator_find gave. */
OracleResult known_operator_answer(Operator op, const Signature *signature, const Case *a_case,
                                   const Tensor *inputs, Tensor *expected, Error *error);
