/* The fields that describe a kernel and its tiling, which most routes share. */
#pragma once

#include "app/api/request_json.h"
#include "app/service/service.h"
#include "planner/describe/description.h"

/* For JSON_ALLOW. */
#define KERNEL_FIELDS                                                                              \
    "chip", "op", "dtype", "method", "source", "names", "saturate", "kernel_type", "cache"
#define SHAPE_FIELDS "shape", "shape2"

/* Reads `chip`. */
bool read_chip(const Service *service, const Json *body, Chip *chip, Error *error);

/* Reads KERNEL_FIELDS and lowers the recipe, or reads `operands` where the route allows them.
 * The kernel's `broadcast` is left for the caller. */
bool read_kernel(const Service *service, const Json *body, Kernel *kernel, Error *error);

/* The parts of read_kernel: `op`; `method`, `source` and `names`; and `kernel_type`, `cache` and
 * `saturate`. */
bool read_operator(const Json *body, Operator *op, Error *error);
bool read_method(const Json *body, KernelDescription *description,
                 KernelOperand operands[FIRST_TEMPORARY], Error *error);
bool read_kernel_settings(const Json *body, KernelDescription *description, Error *error);

/* Reads SHAPE_FIELDS into the kernel's `broadcast`. */
bool read_shapes(const Json *body, Kernel *kernel, Error *error);

/* Refuses an output too large to compute, as an error in `field`. */
bool check_computable(const Service *service, const Kernel *kernel, const char *field,
                      Error *error);

/* Writes KERNEL_FIELDS and SHAPE_FIELDS, in their canonical spellings, into an open object.
 * They make a request for the same kernel: a user's recipe is written as print_program gives it. */
void put_kernel_members(Text *out, const Kernel *kernel);

/* Writes the fields that say which kernel it is, from `chip` to `names` or `operands`. A recipe's
 * operator is called `op`. */
void put_description_members(Text *out, const KernelDescription *description, const char *op);

/* Writes the fields of put_kernel_members from a description that has no default left open. */
void put_full_description_members(Text *out, const KernelDescription *description);

/* Writes a program as text that `source` takes. */
void put_program(Text *out, const char *key, const Program *program);

/* Writes a chip as GET /chips/{name} does. */
void put_chip(Text *out, const char *key, const Chip *chip);
