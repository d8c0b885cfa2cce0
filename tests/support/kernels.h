/* Kernels and plans for tests, made from the bundled chips and recipes. */
#pragma once

#include "core/base/random.h"
#include "core/chip/catalogue.h"
#include "planner/model/planner.h"
#include "support/test.h"

/* The state of a test group that uses load_world and unload_world. */
typedef struct {
    Catalogue *chips;
    Library *recipes;
} World;

int load_world(void **state);
int unload_world(void **state);

/* A chip of each family. */
extern const char *const family_chips[6];

Chip chip_named(const World *world, const char *name);

/* In the chip's default mode, on one element. Fails the test if it cannot be lowered. */
Kernel kernel_for(const World *world, const char *chip, Operator op, DType dtype,
                  const char *method);

/* Gives both inputs one axis. */
void set_length(Kernel *kernel, uint64_t elements);

/* The shapes are text, as shape_parse reads it. */
void set_shapes(Kernel *kernel, const char *x1, const char *x2);

/* Shapes of up to 8 axes that broadcast at random, to at most 2^bits elements. */
void set_random_shapes(Kernel *kernel, Random *random, unsigned bits);

Costs costs_for(const Kernel *kernel);
Plan plan_for(const Kernel *kernel, PlanRequest request);

/* From 1 to 2^bits, with every magnitude as likely as another. */
uint64_t random_size(Random *random, unsigned bits);

#define PICK(random, array) ((array)[random_between(random, 0, COUNT_OF(array) - 1)])
