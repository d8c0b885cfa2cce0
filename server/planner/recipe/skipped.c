#include "planner/recipe/skipped.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

static void lines_add(Lines *lines, int line)
{
    if (lines->count > 0 && line <= lines->ranges[lines->count - 1].last + 1) {
        lines->ranges[lines->count - 1].last = line;
    } else if (lines->count < MAX_LINE_RANGES) {
        lines->ranges[lines->count].first = lines->ranges[lines->count].last = line;
        lines->count++;
    } else {
        lines->has_more = true;
    }
}

void skipped_clear(Skipped *skipped)
{
    skipped->name_count = skipped->different_count = 0;
    skipped->count_lines = (Lines){0};
    skipped->shortest_compare = (WrittenCount){0};
}

void skipped_add_name(Skipped *skipped, const char *name, int line)
{
    int index = 0;
    while (index < skipped->name_count && strcmp(skipped->names[index].name, name) != 0) {
        index++;
    }
    assert(index < MAX_SKIPPED_NAMES);
    SkippedName *entry = &skipped->names[index];
    if (index == skipped->name_count) {
        skipped->name_count++;
        entry->lines = (Lines){0};
        snprintf(entry->name, sizeof entry->name, "%s", name);
    }
    lines_add(&entry->lines, line);
}

void skipped_add_count(Skipped *skipped, const WrittenCount *count, bool is_compare)
{
    lines_add(&skipped->count_lines, count->line);
    if (is_compare) {
        WrittenCount *shortest = &skipped->shortest_compare;
        if (count->is_known && (!shortest->is_known || count->value < shortest->value)) {
            *shortest = *count;
        }
        return;
    }
    for (int i = 0; i < skipped->different_count; i++) {
        if (strcmp(skipped->different[i].text, count->text) == 0) {
            return;
        }
    }
    if (skipped->different_count < MAX_DIFFERENT_COUNTS) {
        skipped->different[skipped->different_count++] = *count;
    }
}
