#include "core/chip/discover.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "core/base/arithmetic.h"
#include "core/base/asset.h"
#include "core/base/text.h"

static const char extension[] = ".ini";

bool catalogue_read_bundled(Catalogue *catalogue, Error *error)
{
    size_t count = 0;
    const Asset *files = assets_under("configs/chips/", &count);
    for (size_t i = 0; i < count; i++) {
        Chip chip;
        if (!chip_parse(files[i].data, files[i].size, NULL, CHIP_BUNDLED, &chip, error) ||
            !catalogue_put(catalogue, &chip, error)) {
            return FAIL(error, ERROR_INTERNAL, NULL, "%s: %s", files[i].path, error->message);
        }
    }
    return true;
}

/* CANN opens <SoC>.ini, so it is the file's name that names the chip. */
static void read_file(Catalogue *catalogue, const char *folder, const char *file)
{
    char path[PATH_MAX], name[NAME_MAX + 1];
    snprintf(path, sizeof path, "%s/%s", folder, file);
    snprintf(name, sizeof name, "%.*s", (int)(strlen(file) - strlen(extension)), file);

    Text text = {0};
    Chip chip;
    Error error;
    if (!text_read_file(&text, path, MAX_CHIP_FILE, &error) ||
        !chip_parse(text.data, text.length, name, CHIP_FROM_CANN, &chip, &error) ||
        !catalogue_put(catalogue, &chip, &error)) {
        catalogue_add_problem(catalogue, file, &error);
    }
    text_free(&text);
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
        read_file(catalogue, folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return count > 0;
}

bool catalogue_read_cann(Catalogue *catalogue, const char *folder, Error *error)
{
    /* From what a user may name, down to a toolkit; then from a toolkit down to its chip files. */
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
