/* Prints what each family supports, for modelled_api.js. A line has three fields between tabs: a
 * table, a row, and the row's value on each family, with a semicolon after each. */
#include <stdio.h>

#include "core/base/arithmetic.h"
#include "core/chip/support.h"

static void print_types(DTypeSet types)
{
    for (DType dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        if (dtype != DTYPE_BOOL && (types & DTYPE_BIT(dtype))) {
            printf("%s ", dtype_name(dtype));
        }
    }
    putchar(';');
}

static void print_families(void)
{
    printf("families\t\t");
    for (unsigned i = 0; family_at(i); i++) {
        printf("%s;", family_at(i)->name);
    }
    putchar('\n');
}

static void print_instruction(Opcode opcode)
{
    printf("types\t%s\t", opcode_info(opcode)->name);
    for (unsigned i = 0; family_at(i); i++) {
        print_types(support_types(family_at(i)->generation, opcode));
    }
    putchar('\n');
}

static void print_other_calls(void)
{
    static const struct {
        const char *name;
        DTypeSet (*types)(Generation generation);
    } calls[] = {
        {"Compare(EQ)", support_equality_types},
        {"CompareScalar", support_scalar_compare_types},
        {"SetAtomicAdd", support_atomic_add_types},
        {"SetAtomicMax", support_atomic_extreme_types},
    };
    for (size_t call = 0; call < COUNT_OF(calls); call++) {
        printf("types\t%s\t", calls[call].name);
        for (unsigned i = 0; family_at(i); i++) {
            print_types(calls[call].types(family_at(i)->generation));
        }
        putchar('\n');
    }
}

static void print_padded_copy(void)
{
    printf("types\tDataCopyPad\t");
    for (unsigned i = 0; family_at(i); i++) {
        const Family *family = family_at(i);
        print_types(family->has_copy_pad ? ~support_copy_pad_missing_types(family->generation) : 0);
    }
    putchar('\n');
}

static void print_cast(DType from, DType to)
{
    printf("casts\t%s %s\t", dtype_name(from), dtype_name(to));
    for (unsigned i = 0; family_at(i); i++) {
        Generation generation = family_at(i)->generation;
        for (RoundMode mode = 0; mode < ROUND_MODE_COUNT; mode++) {
            if (support_cast(generation, from, to) & 1U << mode) {
                printf("%s ", round_mode_name(mode));
            }
        }
        bool scales =
            from == DTYPE_INT32 && to == DTYPE_FLOAT16 && support_scales_int32_to_half(generation);
        printf("%s;", scales ? "SetDeqScale" : "");
    }
    putchar('\n');
}

int main(void)
{
    print_families();
    for (Opcode opcode = 0; opcode < OPCODE_COUNT; opcode++) {
        if (opcode != OPCODE_CAST && opcode != OPCODE_SCALAR_LOOP) {
            print_instruction(opcode);
        }
    }
    print_other_calls();
    print_padded_copy();
    for (DType from = 0; from < DTYPE_COUNT; from++) {
        for (DType to = 0; to < DTYPE_COUNT; to++) {
            print_cast(from, to);
        }
    }
    return 0;
}
