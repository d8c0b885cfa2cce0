#include "support/test.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

size_t long_test_step(size_t sample_step)
{
    return getenv("TILESCOPE_LONG_TESTS") ? 1 : sample_step;
}

void reference_path(const char *name, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s/%s", REFERENCE_DATA, name);
    if (access(path, R_OK) != 0) {
        print_message("Skipped: the reference data has no %s\n", name);
        skip();
    }
}

int make_scratch_folder(void **state)
{
    const char *parent = getenv("TMPDIR");
    char *path = NULL;
    if (asprintf(&path, "%s/tilescope-test-XXXXXX", parent ? parent : "/tmp") < 0) {
        return -1;
    }
    *state = path;
    return mkdtemp(path) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int remove_scratch_folder(void **state)
{
    int result = nftw(*state, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}

void write_file(const char *folder, const char *name, const char *text)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    for (char *slash = path + strlen(folder); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path, "w");
    require(file, "cannot write %s", path);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}
