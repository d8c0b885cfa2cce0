/* The tilescope executable. It owns all long-lived state: it builds the Service, serves it until a
 * signal comes, and takes it down in the reverse order. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "app/api/api.h"
#include "app/settings/process.h"
#include "app/settings/settings.h"
#include "core/base/arithmetic.h"
#include "core/base/version.h"

enum {
    EXIT_USAGE = 2,
    WRITE_WORKERS = 2,
    COMPUTE_WORKERS = 4, /* each spreads over the pool, so a few keep every processor busy */
    PROOF_WORKERS = 2,
    QUEUE_LENGTH = 64,
    IDLE_SECONDS = 30,
    DRAIN_MS = 3000,
    OTHER_DESCRIPTORS = SURPLUS_CONNECTIONS + 128, /* the database, spools and solvers */
};

/* A folder that was asked for must be readable. One that CANN's set_env.sh left behind need not. */
static bool read_cann(const Settings *settings, Catalogue *chips, Error *error)
{
    if (*settings->cann_dir) {
        return catalogue_read_cann(chips, settings->cann_dir, error);
    }
    const char *toolkit = getenv("ASCEND_HOME_PATH");
    Error problem;
    if (toolkit && *toolkit && !catalogue_read_cann(chips, toolkit, &problem)) {
        fprintf(stderr, "tilescope: warning: Ignoring ASCEND_HOME_PATH. %s\n", problem.message);
    }
    return true;
}

static void warn_of_bad_chips(const Catalogue *chips)
{
    size_t count = 0;
    const ChipProblem *problems = catalogue_problems(chips, &count);
    for (size_t i = 0; i < count; i++) {
        fprintf(stderr, "tilescope: warning: Skipping %s: %s\n", problems[i].file,
                problems[i].error.message);
    }
}

static bool make_parent_folders(const char *file, Error *error)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", file);
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(path, 0700) != 0 && errno != EEXIST) {
            return FAIL(error, ERROR_INVALID, "db",
                        "Cannot make the folder %s for the database: %s. Name another file with "
                        "--db.",
                        path, strerror(errno));
        }
        *slash = '/';
    }
    return true;
}

/* Close the service whether or not this succeeds. */
static bool open_service(const Settings *settings, Service *service, Error *error)
{
    service->max_elements = settings->max_elements;
    service->chips = catalogue_create(error);
    if (!service->chips || !read_cann(settings, service->chips, error)) {
        return false;
    }
    service->recipes = library_create(error);
    if (!service->recipes || !(service->model = calibrations_create(error)) ||
        !make_parent_folders(settings->db, error)) {
        return false;
    }
    service->store = store_open(settings->db, error);
    if (!service->store || !api_restore_chips(service, error) ||
        !api_restore_calibrations(service, error)) {
        return false;
    }
    warn_of_bad_chips(service->chips);
    service->pool = pool_create((unsigned)settings->threads);
    if (!service->pool) {
        return FAIL(error, ERROR_INTERNAL, "threads", "Cannot start %ju threads. Lower --threads.",
                    settings->threads);
    }
    service->proof_seconds = settings->proof_seconds;
    /* With every prover busy, some memory is left for other work. */
    uint64_t solver_memory =
        smaller(settings->proof_memory, settings->max_memory / (PROOF_WORKERS + 1));
    service->prover =
        prover_create(service->pool, (Solver){settings->z3, solver_memory / MIB}, error);
    service->runner = service->prover
                          ? runner_start(service->store, service->pool, service->memory, error)
                          : NULL;
    return service->runner != NULL;
}

static void close_service(Service *service)
{
    runner_stop(service->runner);
    prover_destroy(service->prover);
    pool_destroy(service->pool);
    store_close(service->store);
    calibrations_destroy(service->model);
    library_destroy(service->recipes);
    catalogue_destroy(service->chips);
}

static unsigned claim_connections(uint64_t wanted)
{
    uint64_t descriptors = process_claim_descriptors(2 * wanted + OTHER_DESCRIPTORS);
    uint64_t possible = larger(excess(descriptors, OTHER_DESCRIPTORS), descriptors / 4);
    if (possible < wanted) {
        fprintf(stderr,
                "tilescope: warning: Taking at most %ju connections, since only %ju files may be "
                "open. Raise `ulimit -n`.\n",
                possible, descriptors);
    }
    return (unsigned)smaller(wanted, possible);
}

static bool serve_until(const sigset_t *stop_signals, const Settings *settings, Service *service,
                        Error *error)
{
    HttpOptions options = {
        .access = {.token = *settings->token ? settings->token : NULL,
                   .allowed_hosts = *settings->allowed_hosts ? settings->allowed_hosts : NULL,
                   .no_auth = settings->no_auth},
        .address = settings->listen,
        .port = (uint16_t)settings->port,
        .workers = {[LANE_WRITE] = WRITE_WORKERS,
                    [LANE_COMPUTE] = COMPUTE_WORKERS,
                    [LANE_PROOF] = PROOF_WORKERS},
        .queue_length = QUEUE_LENGTH,
        .max_connections = claim_connections(settings->max_connections),
        .idle_seconds = (unsigned)smaller(IDLE_SECONDS, settings->request_seconds),
        .request_seconds = (unsigned)settings->request_seconds,
        .memory = service->memory,
        .drain_ms = DRAIN_MS,
        .max_upload = settings->max_upload,
        .log = stderr,
    };
    api_attach(service, &options);
    HttpServer *server = http_start(&options, error);
    if (!server) {
        return false;
    }
    printf("Tilescope is listening on %s\n", http_url(server));
    fflush(stdout);

    int received = 0;
    sigwait(stop_signals, &received);
    http_stop(server);
    return true;
}

static bool run(const Settings *settings, Error *error)
{
    /* Blocked before any thread starts, these reach the process only through sigwait. */
    sigset_t stop_signals;
    sigemptyset(&stop_signals);
    sigaddset(&stop_signals, SIGTERM);
    sigaddset(&stop_signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, &stop_signals, NULL);
    /* A closed log pipe or a file size limit then fails one write, not the process. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    unsetenv("TILESCOPE_TOKEN"); /* the solver has no need of it */
    process_tune_allocator();

    Budget memory = {.limit = settings->max_memory};
    Service service = {.memory = &memory};
    bool served = open_service(settings, &service, error) &&
                  serve_until(&stop_signals, settings, &service, error);
    close_service(&service);
    return served;
}

static int report(const Error *error, int exit_code)
{
    fprintf(stderr, "tilescope: %s\n", error->message);
    return exit_code;
}

int main(int argc, char **argv)
{
    ini_configure();
    Settings settings;
    Error error;
    if (!settings_read(argc, argv, &settings, &error)) {
        return report(&error, EXIT_USAGE);
    }
    if (settings.action == ACTION_HELP) {
        settings_print_help(stdout);
    } else if (settings.action == ACTION_VERSION) {
        printf("tilescope %s\n", tilescope_version);
    } else if (!run(&settings, &error)) {
        return report(&error, error.kind == ERROR_FORBIDDEN ? EXIT_USAGE : EXIT_FAILURE);
    }
    return EXIT_SUCCESS;
}
