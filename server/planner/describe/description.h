/* A kernel as a user or a profile describes it. This is the form in which kernels are stored.
 *
 * A Kernel has the chip's figures and the lowered program. A description only names them, so it
 * stays valid when a chip file or a built-in recipe changes. It borrows all that it points to. */
#pragma once

#include "core/base/text.h"
#include "planner/plan/kernel.h"

typedef enum {
    DESCRIBED_BY_RECIPE,   /* an operator, with a method or the user's source */
    DESCRIBED_BY_OPERANDS, /* only its inputs, outputs and temporaries are known */
    DESCRIBED_BY_COUNT,
} DescribedBy;

typedef enum {
    SATURATION_OF_CHIP, /* on only if the chip always saturates */
    SATURATION_OFF,
    SATURATION_ON,
} Saturation;

typedef struct {
    const char *name; /* NULL only in a recipe, where it stands for x1, x2 or y */
    Role role;
    DType dtype;
    bool has_shape; /* if not, it has the shape to which the inputs broadcast */
    Shape shape;
} KernelOperand;

typedef struct {
    DescribedBy by;
    const char *chip;
    Saturation saturation;
    KernelType type;
    bool warm_cache; /* as in a Kernel */

    /* A recipe has three, in the order x1, x2, y. */
    const KernelOperand *operands;
    size_t operand_count;

    /* These are set only for a recipe. */
    Operator op;
    const char *method; /* NULL is "auto" */
    const char *source; /* NULL unless the recipe is the user's own */
} KernelDescription;

extern const Name described_by_names[DESCRIBED_BY_COUNT];
extern const Name operand_roles[ROLE_TEMPORARY + 1];
extern const Name kernel_types[KERNEL_TYPE_COUNT];
extern const Name cache_states[2]; /* indexed by `warm_cache` */

/* Builds the kernel on `chip`, which the caller has found by the description's name for it.
 * If the description has no shapes, the kernel's `broadcast` is left for the caller. */
bool kernel_build(const KernelDescription *description, const Chip *chip, const Library *recipes,
                  Kernel *kernel, Error *error);

/* Adds an operand to a program that has no instructions. kernel_build does this for each. */
bool operand_declare(const KernelOperand *operand, Program *program, Error *error);

/* The shapes that a plan broadcasts: those of the first two inputs, or that of the first output if
 * there is no input. Returns how many are known. If there is one, it is given twice. */
size_t description_shapes(const KernelDescription *description, Shape shapes[INPUT_COUNT]);

/* Fills in the operands of a recipe, without names. `shapes` may be NULL. */
void recipe_operands(Operator op, DType dtype, const Shape shapes[INPUT_COUNT],
                     KernelOperand operands[FIRST_TEMPORARY]);

/* A description with the memory that it points to. It must not be copied. */
typedef struct {
    KernelDescription description;
    KernelOperand operands[MAX_BUFFERS];
    Text source;
} DescribedKernel;

/* The reverse of kernel_build, with every default filled in. A user's recipe is written as
 * print_program gives it. The result points into `kernel`. Returns false if memory ran out.
 * Free it in either case. */
bool kernel_describe(const Kernel *kernel, DescribedKernel *described);
void described_kernel_free(DescribedKernel *described);
