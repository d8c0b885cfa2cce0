#include "fuzz/support/service.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>

#include "fuzz/support/fuzz.h"
#include "history/store/sql.h"

enum {
    MOST_ELEMENTS = 4096 /* so that every computation is quick */
};

static Service service;
static HttpOptions api;
static char folder[PATH_MAX];

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void close_service(void)
{
    service_close(&service);
    nftw(folder, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
}

static void open_service(void)
{
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/tilescope-fuzz-XXXXXX", parent ? parent : "/tmp");
    expect(mkdtemp(folder), "cannot make %s", folder);
    expect(atexit(close_service) == 0, "out of memory");
    char database[PATH_MAX];
    snprintf(database, sizeof database, "%s/fuzz.db", folder);

    Error error;
    service.max_elements = MOST_ELEMENTS;
    expect_ok(service.chips = catalogue_create(&error));
    expect_ok(service.recipes = library_create(&error));
    expect_ok(service.model = calibrations_create(&error));
    expect_ok(service.store = store_open(database, &error));
    expect_ok(sql_execute(&service.store->writer, "PRAGMA synchronous = OFF", &error));
    expect(service.pool = pool_create(1), "out of memory");
    api_attach(&service, &api);
}

Service *fuzz_service(void)
{
    if (!service.store) {
        open_service();
    }
    return &service;
}

const HttpOptions *fuzz_api(void)
{
    fuzz_service();
    return &api;
}
