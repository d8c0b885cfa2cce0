/* The reference data's CSV files, which quote nothing. */
#pragma once

#include <stdio.h>

#include "support/test.h"

typedef struct {
    FILE *file;
    char line[512];
    char *cells[16];
} Table;

/* Skips the heading, or the whole test if the file is absent. */
void table_open(Table *table, const char *name);

/* Fills `cells`. At the end it closes the file and returns false. */
bool table_next(Table *table);
