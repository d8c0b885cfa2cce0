/* The names that a C++ compiler gives to kernels, by the Itanium ABI. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Writes the function's own name, without namespaces, template arguments or parameters:
 * _ZN3ops10add_customIfEEvPh is add_custom. False if `symbol` is not a mangled name. */
bool mangled_plain_name(const char *symbol, char *name, size_t size);
