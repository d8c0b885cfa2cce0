/* Finds the chip files of an installed CANN toolkit. */
#include "core/chip/catalogue.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "core/base/arithmetic.h"
#include "core/base/text.h"

static const char extension[] = ".ini";

/* CANN opens <SoC>.ini, so the chip takes the file's name. */
static bool read_file(const void *path, Chip *chip, Error *error)
{
    const char *file = strrchr(path, '/') + 1;
    char name[NAME_MAX + 1];
    snprintf(name, sizeof name, "%.*s", (int)(strlen(file) - strlen(extension)), file);

    Text text = {0};
    bool read = text_read_file(&text, path, MAX_CHIP_FILE, error) &&
                chip_parse(text.data, text.length, name, CHIP_FROM_CANN, chip, error);
    text_free(&text);
    return read;
}

static int is_chip_file(const struct dirent *entry)
{
    const char *dot = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && dot && strcasecmp(dot, extension) == 0;
}

/* Whether the folder held any chip file, good or bad. */
static bool read_folder(Catalogue *catalogue, const char *folder)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_chip_file, alphasort);
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX + NAME_MAX + 1];
        snprintf(path, sizeof path, "%s/%s", folder, entries[i]->d_name);
        catalogue_load(catalogue, entries[i]->d_name, read_file, path);
        free(entries[i]);
    }
    free(entries);
    return count > 0;
}

bool catalogue_read_cann(Catalogue *catalogue, const char *folder, Error *error)
{
    /* The paths from the user's folder to a toolkit, and from a toolkit to its platform_config. */
    static const char *const toolkits[] = {"", "latest/", "cann/", "ascend-toolkit/latest/"};
    static const char *const parents[] = {
        "",
        "data/",
        "x86_64-linux/data/",
        "aarch64-linux/data/",
        "arm64-linux/data/",
        "compiler/data/",
        "runtime/data/",
        "atc/data/",
    };
    if (access(folder, R_OK) != 0) {
        return FAIL(error, ERROR_NOT_FOUND, "cann-dir", "Cannot read the CANN folder %s: %s.",
                    folder, strerror(errno));
    }
    for (size_t i = 0; i < COUNT_OF(toolkits); i++) {
        for (size_t j = 0; j < COUNT_OF(parents); j++) {
            char path[PATH_MAX];
            snprintf(path, sizeof path, "%s/%s%splatform_config", folder, toolkits[i], parents[j]);
            if (read_folder(catalogue, path)) {
                return true;
            }
        }
    }
    return read_folder(catalogue, folder) ||
           FAIL(error, ERROR_NOT_FOUND, "cann-dir",
                "%s holds no chip files. Name CANN's platform_config folder, or the toolkit's "
                "root, such as /usr/local/Ascend/ascend-toolkit/latest.",
                folder);
}
