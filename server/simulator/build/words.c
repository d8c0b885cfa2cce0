#include "simulator/build/words.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void words_add(Words *words, const char *format, ...)
{
    char word[2 * PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(word, sizeof word, format, arguments);
    va_end(arguments);
    text_append(&words->text, word, strlen(word) + 1);
}

void words_add_all(Words *words, const char *const *list)
{
    for (; *list; list++) {
        words_add(words, "%s", *list);
    }
}

void words_add_project_folders(Words *words, const Project *project, const char *first)
{
    words_add(words, "-fmacro-prefix-map=./=");
    words_add(words, "-fmacro-prefix-map=%s/../=", first);
    words_add(words, "-iquote%s", first);
    const char *last = "";
    for (size_t i = 0; i < project->file_count; i++) {
        const char *path = project->files[i].path, *slash = strrchr(path, '/');
        int length = slash ? (int)(slash - path) : 0;
        if (length > 0 &&
            (strncmp(last, path, length + 1) != 0 || strchr(last + length + 1, '/'))) {
            words_add(words, "-idirafter./%.*s", length, path);
            last = path;
        }
    }
    words_add(words, "-idirafter.");
}

const char **words_list(const Words *words)
{
    const Text *text = &words->text;
    const char **list = text->failed ? NULL : calloc(text->length + 1, sizeof *list);
    for (size_t at = 0, count = 0; list && at < text->length; at += strlen(text->data + at) + 1) {
        list[count++] = text->data + at;
    }
    return list;
}
