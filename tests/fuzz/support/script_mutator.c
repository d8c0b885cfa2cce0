/* Mutations for a script, which change whole numbers and whole lines. Changes to single bytes
 * mostly spoil a word. libFuzzer chooses evenly between the two functions. */
#include <stdio.h>
#include <string.h>

#include "core/base/arithmetic.h"
#include "core/base/random.h"

size_t LLVMFuzzerCustomMutator(char *text, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const char *text, size_t size, const char *other,
                                 size_t other_size, char *out, size_t room, unsigned seed);

typedef struct {
    size_t begin, end;
} Part;

/* A random stretch of the text that has none of the separators. */
static Part choose_part(const char *text, size_t size, const char *separators, Random *random)
{
    Part part;
    part.begin = part.end = random_between(random, 0, size);
    while (part.begin > 0 && !strchr(separators, text[part.begin - 1])) {
        part.begin--;
    }
    while (part.end < size && !strchr(separators, text[part.end])) {
        part.end++;
    }
    return part;
}

/* A whole line with its line feed, or else nothing at the end of the text. */
static Part choose_line(const char *text, size_t size, Random *random)
{
    Part line = choose_part(text, size, "\n", random);
    return line.end < size ? (Part){line.begin, line.end + 1} : (Part){size, size};
}

/* Gives the new size. */
static size_t replace(char *text, size_t size, size_t room, Part part, const char *with,
                      size_t length)
{
    size_t rest = size - part.end;
    if (part.begin + length + rest > room) {
        return size;
    }
    memmove(text + part.begin + length, text + part.end, rest);
    memcpy(text + part.begin, with, length);
    return part.begin + length + rest;
}

/* Faults gather at small numbers, and beside the powers of two. */
static int64_t wild_number(Random *random)
{
    static const uint64_t widths[] = {2, 4, 4, 6, 8, 16, 32, 63};
    uint64_t width = widths[random_next(random) % COUNT_OF(widths)];
    uint64_t edge = (UINT64_C(1) << random_between(random, width / 2, width)) +
                    random_between(random, 0, 2) - 1;
    uint64_t number = random_next(random) % 2 ? edge : random_next(random) >> (64 - width);
    return (int64_t)(random_next(random) % 8 == 0 ? -number : number);
}

size_t LLVMFuzzerCustomMutator(char *text, size_t size, size_t room, unsigned seed)
{
    Random random = {seed};
    if (random_next(&random) % 8 == 0) {
        return replace(text, size, room, choose_line(text, size, &random), "", 0);
    }
    for (size_t tries = 0; tries < size; tries++) {
        Part word = choose_part(text, size, " \n", &random);
        if (word.begin > 0 && text[word.begin - 1] == ' ') {
            char number[sizeof "-9223372036854775808"];
            snprintf(number, sizeof number, "%jd", wild_number(&random));
            return replace(text, size, room, word, number, strlen(number));
        }
    }
    return size;
}

/* Adds a line of the other script. */
size_t LLVMFuzzerCustomCrossOver(const char *text, size_t size, const char *other,
                                 size_t other_size, char *out, size_t room, unsigned seed)
{
    Random random = {seed};
    size = smaller(size, room);
    memcpy(out, text, size);
    size_t place = choose_line(out, size, &random).end;
    Part line = choose_line(other, other_size, &random);
    return replace(out, size, room, (Part){place, place}, other + line.begin,
                   line.end - line.begin);
}
