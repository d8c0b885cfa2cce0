#include "support/table.h"

void table_open(Table *table, const char *name)
{
    char path[PATH_MAX];
    reference_path(name, path);
    table->file = fopen(path, "r");
    require(table->file && table_next(table), "cannot read %s", path);
}

bool table_next(Table *table)
{
    if (!fgets(table->line, sizeof table->line, table->file)) {
        fclose(table->file);
        return false;
    }
    table->line[strcspn(table->line, "\r\n")] = '\0';
    char *rest = table->line;
    for (size_t i = 0; i < COUNT_OF(table->cells); i++) {
        table->cells[i] = rest ? strsep(&rest, ",") : "";
    }
    return true;
}
