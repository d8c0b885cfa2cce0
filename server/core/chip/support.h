/* Which instructions, types and casts each generation has, and which values they give. */
#pragma once

#include "core/chip/family.h"
#include "core/chip/opcode.h"

/* A set of RoundModes, one bit each. */
typedef unsigned RoundModeSet;

/* The types that an instruction other than Cast takes. For Compare, those that it can order. */
DTypeSet support_types(Generation generation, Opcode opcode);

/* Those of support_types that Huawei's reference does not list. Built-in recipes avoid them. */
DTypeSet support_undocumented_types(Generation generation, Opcode opcode);

/* The types and rounding modes that Huawei's reference lists, although the chip lacks them. */
DTypeSet support_unimplemented_types(Generation generation, Opcode opcode);
RoundModeSet support_unimplemented_cast(Generation generation, DType from, DType to);

/* The types that Compare can order against a scalar, as CompareScalar. */
DTypeSet support_scalar_compare_types(Generation generation);

/* The types for which Compare has the mode EQ. */
DTypeSet support_equality_types(Generation generation);

/* The elements in one repeat of Compare. Its buffers are padded to a multiple of this. */
uint64_t support_compare_granule(DType dtype);

/* Whether Compare rounds its count down to whole repeats, and leaves the rest uncompared. */
bool support_compares_whole_repeats(Generation generation);

/* Empty if there is no such cast. One that needs SetDeqScale first does not count. */
RoundModeSet support_cast(Generation generation, DType from, DType to);

/* The first 910 has Select only in the mode that reuses one repeat's mask for every repeat. */
bool support_select_by_element(Generation generation);

/* Whether And and Or count 16-bit elements, whatever the type of their tensors. */
bool support_bitwise_in_16_bits(Generation generation);

/* Whether a count form is one instruction with its count in the mask register. ReduceSum then adds
 * the repeats one after another, and needs no work buffer. */
bool support_counts_in_mask(Generation generation);

/* Whether Cast from int32 to float16 multiplies by the value given to SetDeqScale. */
bool support_scales_int32_to_half(Generation generation);

/* Whether GatherMask's count of elements is that of each repeat, and not of the whole call. */
bool support_gather_mask_repeats(Generation generation);

/* The types that a generation's DataCopyPad does not take, so that they are copied as bytes. */
DTypeSet support_copy_pad_missing_types(Generation generation);

/* The types of SetAtomicAdd, and those of SetAtomicMax and SetAtomicMin. */
DTypeSet support_atomic_add_types(Generation generation);
DTypeSet support_atomic_extreme_types(Generation generation);

/* How instructions treat overflow and NaN. The emulator and the prover both follow these rules. */
typedef struct {
    /* A result of one of these types is kept in range: an integer is clamped, an infinity becomes
     * the largest value, and NaN becomes 0. Other integers wrap, and other floats follow IEEE. */
    DTypeSet saturating;
    /* The integer types of which Huawei does not say whether they wrap or clamp. They are computed
     * as wrapping, but an exact program must also be right under value_rules_clamping. */
    DTypeSet uncertain;
    bool nan_is_unequal; /* Compare's NE gives 1 if an operand is NaN */
} ValueRules;

/* The rules of the default mode or of the saturating mode. Huawei documents them for the families
 * that have values_documented. For the others, the rules about floats are assumed to be A2's. */
ValueRules support_value_rules(Generation generation, bool saturate);

/* The same rules, on a chip whose uncertain types turn out to clamp. */
static inline ValueRules value_rules_clamping(ValueRules rules)
{
    rules.saturating |= rules.uncertain;
    rules.uncertain = 0;
    return rules;
}

static inline bool value_rules_saturate(ValueRules rules, DType result)
{
    return rules.saturating & DTYPE_BIT(result);
}
