/* Mutations that keep the body after the first line JSON. Changes to single bytes seldom do, and
 * so seldom reach the planner. libFuzzer chooses evenly between the two functions. */
#include <string.h>

#include <cJSON.h>

#include "core/base/arithmetic.h"
#include "core/base/random.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *bytes, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t room, unsigned seed);

/* Of the line before the body, with its line feed. */
static size_t head_length(const uint8_t *bytes, size_t size)
{
    const uint8_t *end = memchr(bytes, '\n', size);
    return end ? (size_t)(end + 1 - bytes) : size;
}

static cJSON *parse_body(const uint8_t *bytes, size_t size)
{
    size_t head = head_length(bytes, size);
    return cJSON_ParseWithLength((const char *)bytes + head, size - head);
}

/* Writes the input with another body, and deletes that. Gives the new size, or 0 for none. */
static size_t replace_body(const uint8_t *bytes, size_t size, cJSON *body, uint8_t *out,
                           size_t room)
{
    char *text = cJSON_PrintUnformatted(body);
    size_t head = head_length(bytes, size), length = text ? strlen(text) : 0;
    bool fits = text && head + length < room;
    if (fits) {
        memmove(out, bytes, head);
        memmove(out + head, text, length + 1);
    }
    cJSON_free(text);
    cJSON_Delete(body);
    return fits ? head + length : 0;
}

/* NULL if it has no children. */
static cJSON *any_child(const cJSON *json, Random *random)
{
    uint64_t count = (uint64_t)cJSON_GetArraySize(json);
    return count ? cJSON_GetArrayItem(json, (int)random_between(random, 0, count - 1)) : NULL;
}

/* Beside a power of two, or anywhere below one. */
static double any_size(Random *random)
{
    uint64_t power = UINT64_C(1) << random_between(random, 0, random_between(random, 4, 57));
    return (double)random_between(random, random_next(random) % 2 ? power - 1 : 0, power + 1);
}

/* Changes a number, or else removes a member or repeats an item, at any depth. */
static void change(cJSON *json, Random *random)
{
    cJSON *child = any_child(json, random);
    bool within = random_next(random) % 8 != 0;
    if (within && cJSON_IsNumber(child)) {
        cJSON_SetNumberHelper(child, any_size(random));
    } else if (within && child && child->child) {
        change(child, random);
    } else if (cJSON_IsArray(json) && random_next(random) % 2) {
        cJSON_AddItemToArray(json, cJSON_Duplicate(child, true));
    } else {
        cJSON_Delete(cJSON_DetachItemViaPointer(json, child));
    }
}

/* Copies one of the donor's members, or one member of such an object, to the same place. */
static void graft(cJSON *json, const cJSON *donor, Random *random)
{
    const cJSON *given = any_child(donor, random);
    if (!given || !given->string || !cJSON_IsObject(json)) {
        return;
    }
    cJSON *own = cJSON_GetObjectItemCaseSensitive(json, given->string);
    if (cJSON_IsObject(own) && cJSON_IsObject(given)) {
        graft(own, given, random);
    } else {
        cJSON_DeleteItemFromObjectCaseSensitive(json, given->string);
        cJSON_AddItemToObject(json, given->string, cJSON_Duplicate(given, true));
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    Random random = {seed};
    cJSON *body = random_next(&random) % 2 ? parse_body(bytes, size) : NULL;
    if (!body) {
        return LLVMFuzzerMutate(bytes, size, room);
    }
    change(body, &random);
    return replace_body(bytes, size, body, bytes, room);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *bytes, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t room, unsigned seed)
{
    cJSON *body = parse_body(bytes, size), *donor = parse_body(other, other_size);
    graft(body, donor, &(Random){seed});
    cJSON_Delete(donor);
    return replace_body(bytes, size, body, out, room);
}
