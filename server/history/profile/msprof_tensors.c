/* The cells that list a launch's tensors: "8,2048;" beside FLOAT16;FLOAT16. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "core/tensor/dtype.h"
#include "history/profile/msprof.h"

#define WRAPPING "\"' \t"

/* Copies the list's next item without its quotes, and moves on; to NULL after the last. False if
 * it had to be cut short. */
static bool take_item(const char **list, char *item, size_t size)
{
    const char *start = *list + strspn(*list, WRAPPING), *end = strchrnul(start, ';');
    *list = *end ? end + 1 : NULL;
    while (end > start && strchr(WRAPPING, end[-1])) {
        end--;
    }
    return (size_t)snprintf(item, size, "%.*s", (int)(end - start), start) < size;
}

/* Whether it looks like 4.1E+08 or 1,000, which the profiler never writes. */
static bool is_reformatted(const char *shape)
{
    for (const char *at = shape; (at = strstr(at, ",0")); at++) {
        if (isdigit((unsigned char)at[2])) {
            return true;
        }
    }
    return strpbrk(shape, ".+") != NULL;
}

static const char *read_shapes(const char *list, MsprofTensors *tensors)
{
    while (list && tensors->shape_count < MAX_MSPROF_TENSORS) {
        char item[SHAPE_TEXT_SIZE];
        Error ignored;
        Shape *shape = &tensors->shapes[tensors->shape_count++];
        *shape = (Shape){0};
        bool whole = take_item(&list, item, sizeof item);
        if (is_reformatted(item)) {
            return TRANSLATABLE(
                "a spreadsheet has turned the shape into a number, and digits may be lost");
        }
        if (!whole || (*item && !shape_parse(item, NULL, shape, &ignored))) {
            return TRANSLATABLE("the shape is unreadable, dynamic or has over 8 axes");
        }
    }
    return NULL;
}

static void read_types(const char *list, MsprofTensors *tensors)
{
    while (list && tensors->type_count < MAX_MSPROF_TENSORS) {
        char *type = tensors->types[tensors->type_count];
        DType dtype = DTYPE_COUNT;
        take_item(&list, type, MSPROF_TYPE_SIZE);
        if (!*type) {
            return;
        }
        for (char *letter = type; *letter; letter++) {
            *letter = (char)(*letter & 0x80 ? '?' : tolower((unsigned char)*letter));
        }
        if (dtype_find(type, &dtype)) {
            snprintf(type, MSPROF_TYPE_SIZE, "%s", dtype_name(dtype));
        } else if (strncmp(type, "dt_", 3) == 0) {
            memmove(type, type + 3, strlen(type + 3) + 1);
        }
        tensors->type_count++;
    }
}

const char *msprof_tensors(const char *shapes, const char *types, MsprofTensors *tensors)
{
    tensors->shape_count = tensors->type_count = 0;
    read_types(types, tensors);
    bool unstated = shapes && strcasestr(shapes, "N/A");
    return unstated ? NULL : read_shapes(shapes, tensors);
}
