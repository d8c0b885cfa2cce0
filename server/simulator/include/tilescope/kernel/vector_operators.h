// Operators on whole tensors, as in `c = a * b` and `mask = a < b`.
#pragma once

#include "tilescope/kernel/vector_elements.h"
#include "tilescope/kernel/vector_masks.h"

namespace tilescope
{

// The left operand of an operator, with the place where it was written.
struct LeftTensor {
    template <typename T>
    LeftTensor(const AscendC::LocalTensor<T> &tensor, TsSite site = here())
        : local(tensor.ts_local), count(tensor.GetSize()), site(site)
    {
    }
    TsLocal local;
    uint32_t count;
    TsSite site;
};

// It works on as many elements as the destination has.
struct TensorArithmetic : TensorExpression {
    template <typename T> void assign_to(const AscendC::LocalTensor<T> &dst) const
    {
        TsVectorCall call =
            binary_call(name, counted(dst.GetSize()), dst.ts_local, left.local, right);
        if ((instruction == TS_VECTOR_AND || instruction == TS_VECTOR_OR) && sizeof(T) == 4) {
            // Each 32-bit element is taken as two 16-bit ones.
            TsLocal *const tensors[] = {&call.dst.tensor, &call.a.tensor, &call.b.tensor};
            for (TsLocal *tensor : tensors) {
                tensor->type = TS_UINT16;
                tensor->element_size = 2;
            }
            call.extent.low *= 2;
        }
        elementwise(left.site, instruction, call);
    }
    const char *name;
    TsElementwise instruction;
    LeftTensor left;
    TsLocal right;
};

// It works on as many elements as the left operand has.
struct TensorComparison : TensorExpression {
    template <typename T> void assign_to(const AscendC::LocalTensor<T> &dst) const
    {
        ts_compare(&left.site,
                   address_of(binary_call("Compare", counted(left.count), dst.ts_local, left.local,
                                          right, {}, 0, static_cast<int>(mode))));
    }
    AscendC::CMPMODE mode;
    LeftTensor left;
    TsLocal right;
};

} // namespace tilescope

namespace AscendC
{

#define TS_TENSOR_OPERATOR(symbol, Expression, ...)                                                \
    template <typename T>                                                                          \
    tilescope::Expression operator symbol(tilescope::LeftTensor left, const LocalTensor<T> &right) \
    {                                                                                              \
        return {{}, __VA_ARGS__, left, right.ts_local};                                            \
    }

TS_TENSOR_OPERATOR(+, TensorArithmetic, "Add", TS_VECTOR_ADD)
TS_TENSOR_OPERATOR(-, TensorArithmetic, "Sub", TS_VECTOR_SUB)
TS_TENSOR_OPERATOR(*, TensorArithmetic, "Mul", TS_VECTOR_MUL)
TS_TENSOR_OPERATOR(/, TensorArithmetic, "Div", TS_VECTOR_DIV)
TS_TENSOR_OPERATOR(&, TensorArithmetic, "And", TS_VECTOR_AND)
TS_TENSOR_OPERATOR(|, TensorArithmetic, "Or", TS_VECTOR_OR)
TS_TENSOR_OPERATOR(<, TensorComparison, CMPMODE::LT)
TS_TENSOR_OPERATOR(>, TensorComparison, CMPMODE::GT)
TS_TENSOR_OPERATOR(==, TensorComparison, CMPMODE::EQ)
TS_TENSOR_OPERATOR(<=, TensorComparison, CMPMODE::LE)
TS_TENSOR_OPERATOR(>=, TensorComparison, CMPMODE::GE)
TS_TENSOR_OPERATOR(!=, TensorComparison, CMPMODE::NE)
#undef TS_TENSOR_OPERATOR

} // namespace AscendC
