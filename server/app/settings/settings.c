#include "app/settings/settings.h"

#include <ctype.h>
#include <pwd.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "app/settings/process.h"
#include "app/settings/token.h"
#include "core/base/arithmetic.h"
#include "core/base/cpu.h"
#include "core/base/encoding.h"
#include "core/base/name.h"
#include "core/chip/ini_text.h"
#include "core/tensor/shape.h"

#define VARIABLE_PREFIX "TILESCOPE_"

enum {
    MAX_THREADS = 1024,
    SPELLING_SIZE = 64
};

typedef enum {
    KIND_TEXT,
    KIND_PATH,
    KIND_NUMBER,
    KIND_SWITCH, /* as a flag, it needs no value */
    KIND_SECRET, /* never a flag, which other users could read in the list of processes */
} Kind;

typedef struct {
    const char *name, *placeholder;
    Kind kind;
    size_t offset;
    uint64_t low, high;
    const char *help;
} Option;

#define MEMBER(name) offsetof(Settings, name)

static const Option options[] = {
    {"listen", "ADDRESS", KIND_TEXT, MEMBER(listen), .help = "Address to listen on (127.0.0.1)"},
    {"port", "N", KIND_NUMBER, MEMBER(port), 0, UINT16_MAX, "Port; 0 takes any free one (8080)"},
    {"token", "TOKEN", KIND_SECRET, MEMBER(token), .help = NULL},
    {"token-file", "FILE", KIND_PATH, MEMBER(token_file),
     .help = "File that holds the access token ($TILESCOPE_TOKEN)"},
    {"no-auth", "true or false", KIND_SWITCH, MEMBER(no_auth),
     .help = "Listen beyond loopback without a token"},
    {"allowed-hosts", "LIST", KIND_TEXT, MEMBER(allowed_hosts),
     .help = "Other names that browsers use for this server"},
    {"db", "FILE", KIND_PATH, MEMBER(db),
     .help = "Database (~/.local/share/tilescope/tilescope.db)"},
    {"cann-dir", "DIR", KIND_PATH, MEMBER(cann_dir),
     .help = "CANN toolkit or platform_config ($ASCEND_HOME_PATH)"},
    {"config", "FILE", KIND_PATH, MEMBER(config), .help = "Config file of `key = value` lines"},
    {"threads", "N", KIND_NUMBER, MEMBER(threads), 1, MAX_THREADS,
     "Most threads for one computation (every processor)"},
    {"max-elements", "N", KIND_NUMBER, MEMBER(max_elements), 1, MAX_ELEMENTS,
     "Largest output that is computed (256Mi)"},
    {"max-upload", "BYTES", KIND_NUMBER, MEMBER(max_upload), 1, MAX_ELEMENTS,
     "Most bytes of files in one request (1Gi)"},
    {"max-memory", "BYTES", KIND_NUMBER, MEMBER(max_memory), 16 * MIB, GIB *MIB,
     "Most memory for all work in flight (half of what there is)"},
    {"max-connections", "N", KIND_NUMBER, MEMBER(max_connections), 1, 100000,
     "Most open connections (800)"},
    {"request-seconds", "N", KIND_NUMBER, MEMBER(request_seconds), 1, 1000000,
     "Most time for one request (600)"},
    {"z3", "PROGRAM", KIND_TEXT, MEMBER(z3), .help = "The solver for proofs (z3, on PATH)"},
    {"proof-seconds", "N", KIND_NUMBER, MEMBER(proof_seconds), 1, 86400,
     "Most time for one proof (120)"},
    {"proof-memory", "BYTES", KIND_NUMBER, MEMBER(proof_memory), MIB, GIB *MIB,
     "Most memory for one solver (2Gi)"},
};

/* Where settings come from, the weakest first. */
typedef enum {
    SOURCE_DEFAULT,
    SOURCE_FILE,
    SOURCE_VARIABLE,
    SOURCE_FLAG,
} Source;

typedef struct {
    Settings *settings;
    Settings overruled;                /* takes the values that are checked and not kept */
    Source sources[COUNT_OF(options)]; /* of each option's present value */
    bool in_file[COUNT_OF(options)];
    bool key_refused;
    Error *error;
} Reader;

/* The option as that source writes it: --cann-dir, TILESCOPE_CANN_DIR or cann_dir. */
static const char *spell(const Option *option, Source source, char text[SPELLING_SIZE])
{
    const char *prefix = source == SOURCE_FLAG   ? "--"
                         : source == SOURCE_FILE ? ""
                                                 : VARIABLE_PREFIX;
    snprintf(text, SPELLING_SIZE, "%s%s", prefix, option->name);
    for (char *at = text; source != SOURCE_FLAG && *at; at++) {
        *at = (char)(*at == '-' ? '_' : source == SOURCE_FILE ? *at : toupper((unsigned char)*at));
    }
    return text;
}

/* `name` comes without the source's prefix. */
static const Option *find_option(const char *name, Source source, const char *typed, Error *error)
{
    Nearest nearest = {.wanted = name};
    const Option *best = options;
    for (const Option *option = options; option < options + COUNT_OF(options); option++) {
        if (name_equal(option->name, name)) {
            return option;
        }
        nearest_offer(&nearest, option->name);
        best = nearest.best == option->name ? option : best;
    }
    error_set(error, ERROR_INVALID, NULL, "Unknown option \"%.60s\".", typed);
    if (nearest_is_close(&nearest)) {
        error_add(error, "Did you mean \"%s\"?", spell(best, source, (char[SPELLING_SIZE]){0}));
    } else {
        error_add(error, "`tilescope --help` lists the options.");
    }
    return NULL;
}

/* Digits, then optionally Ki, Mi or Gi. */
static bool parse_number(const char *text, uint64_t *number)
{
    static const char *const suffixes[] = {"", "Ki", "Mi", "Gi"};
    char *end = NULL;
    uint64_t digits = strtoull(text, &end, 10);
    for (size_t i = 0; isdigit((unsigned char)*text) && i < COUNT_OF(suffixes); i++) {
        if (strcasecmp(end + strspn(end, " "), suffixes[i]) == 0) {
            return checked_multiply(digits, UINT64_C(1) << (10 * i), number);
        }
    }
    return false;
}

/* "" if there is none. */
static const char *home_folder(void)
{
    const char *home = getenv("HOME");
    if (home && *home) {
        return home;
    }
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_dir : "";
}

/* Expands ~/, and starts a relative path from the folder of the file `beside`. False if too long.
 */
static bool resolve_path(const char *text, const char *beside, char path[PATH_MAX])
{
    if (strncmp(text, "~/", 2) == 0 && *home_folder()) {
        return snprintf(path, PATH_MAX, "%s%s", home_folder(), text + 1) < PATH_MAX;
    }
    const char *slash = *text == '/' ? NULL : strrchr(beside, '/');
    int folder_length = slash ? (int)(slash + 1 - beside) : 0;
    return snprintf(path, PATH_MAX, "%.*s%s", folder_length, beside, text) < PATH_MAX;
}

static bool parse_switch(const char *text, bool *on)
{
    static const char *const words[] = {"false", "true", "0", "1", "no", "yes", "off", "on"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *on = i % 2;
            return true;
        }
    }
    return false;
}

/* Reads `text` into a member of the option's kind. */
static bool parse_value(const Reader *reader, const Option *option, Source source, const char *text,
                        void *member)
{
    char name[SPELLING_SIZE];
    spell(option, source, name);
    Error *error = reader->error;
    if (option->kind == KIND_SECRET && source == SOURCE_FLAG) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "Other users could read a token given as a flag. Set TILESCOPE_TOKEN, or name "
                    "a file with --token-file.");
    }
    if (!*text) {
        return FAIL(error, ERROR_INVALID, NULL, "%s needs a value: %s.", name, option->placeholder);
    }
    uint64_t *number = member;
    const char *beside =
        option->kind == KIND_PATH && source == SOURCE_FILE ? reader->settings->config : "";
    switch (option->kind) {
    case KIND_NUMBER:
        return (parse_number(text, number) && *number >= option->low && *number <= option->high) ||
               FAIL(error, ERROR_INVALID, NULL,
                    "%s must be a whole number from %ju to %ju, not \"%.60s\".", name, option->low,
                    option->high, text);
    case KIND_SWITCH:
        return parse_switch(text, member) ||
               FAIL(error, ERROR_INVALID, NULL, "%s must be true or false, not \"%.60s\".", name,
                    text);
    case KIND_SECRET:
        snprintf(member, PATH_MAX, "%s", text);
        return token_clean(member, error);
    default:
        return resolve_path(text, beside, member) ||
               FAIL(error, ERROR_INVALID, NULL, "%s is longer than %d bytes.", name, PATH_MAX - 1);
    }
}

/* Checks the value, and keeps it unless a stronger source has given one. */
static bool assign(Reader *reader, const Option *option, Source source, const char *text)
{
    Source *present = &reader->sources[option - options];
    Settings *settings = source >= *present ? reader->settings : &reader->overruled;
    *present = source >= *present ? source : *present;
    return parse_value(reader, option, source, text, (char *)settings + option->offset);
}

static bool read_flags(Reader *reader, int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        const char *flag = argv[i];
        bool wants_help = strcmp(flag, "--help") == 0 || strcmp(flag, "-h") == 0;
        if (wants_help || strcmp(flag, "--version") == 0) {
            reader->settings->action = wants_help ? ACTION_HELP : ACTION_VERSION;
            return true;
        }
        if (*flag != '-') {
            return FAIL(reader->error, ERROR_INVALID, NULL,
                        "Unexpected argument \"%.60s\". Write options as in --port 8080.", flag);
        }
        char name[SPELLING_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(flag, "="), flag);
        const Option *option = find_option(name, SOURCE_FLAG, name, reader->error);
        if (!option) {
            return false;
        }
        const char *equals = strchr(flag, '='), *bare = option->kind == KIND_SWITCH ? "true" : "";
        bool follows = !equals && i + 1 < argc && strncmp(argv[i + 1], "--", 2) != 0;
        if (!assign(reader, option, SOURCE_FLAG,
                    equals    ? equals + 1
                    : follows ? argv[++i]
                              : bare)) {
            return false;
        }
    }
    return true;
}

static bool read_variables(Reader *reader)
{
    for (char **entry = environ; *entry; entry++) {
        const char *equals = strchr(*entry, '=');
        if (strncmp(*entry, VARIABLE_PREFIX, strlen(VARIABLE_PREFIX)) != 0 || !equals ||
            !equals[1]) {
            continue;
        }
        char name[SPELLING_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)(equals - *entry), *entry);
        Error unknown;
        const Option *option =
            find_option(name + strlen(VARIABLE_PREFIX), SOURCE_VARIABLE, name, &unknown);
        if (!option) {
            fprintf(stderr, "tilescope: warning: Ignoring a variable. %s\n", unknown.message);
        } else if (!assign(reader, option, SOURCE_VARIABLE, equals + 1)) {
            return false;
        }
    }
    return true;
}

/* Sections mean nothing here, so any heading may stand above the keys. */
static bool read_key(Reader *reader, const IniEntry *entry, Error *error)
{
    const Option *option = find_option(entry->key, SOURCE_FILE, entry->key, error);
    if (!option) {
        return false;
    }
    if (option->offset == MEMBER(config)) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "A config file cannot name another. Remove this line.");
    }
    if (reader->in_file[option - options]) {
        return FAIL(error, ERROR_INVALID, NULL, "%s is set twice. Remove one of the two.",
                    entry->key);
    }
    reader->in_file[option - options] = true;

    char bare[PATH_MAX + 1];
    const char *value = entry->value;
    int length = (int)strlen(value);
    int quoted = length >= 2 && strchr("\"'", *value) && value[length - 1] == *value;
    snprintf(bare, sizeof bare, "%.*s", length - 2 * quoted, value + quoted);
    return assign(reader, option, SOURCE_FILE, bare);
}

static bool visit_key(void *context, const IniEntry *entry, Error *error)
{
    Reader *reader = context;
    reader->key_refused = !read_key(reader, entry, error);
    return !reader->key_refused;
}

static bool read_file(Reader *reader)
{
    const char *path = reader->settings->config;
    Error *error = reader->error;
    Text raw = {0}, text = {0};
    bool read = text_read_file(&raw, path, MIB, error);
    if (read && !(encoding_decode(raw.data, raw.length, NULL, NULL, &text, error) &&
                  ini_visit(text.data, visit_key, reader, error))) {
        if (error->line > 0 && !reader->key_refused) { /* not quoted, since it may hold the token */
            error_set(error, ERROR_INVALID, NULL, "Line %d: This is not of the form key = value.",
                      error->line);
        }
        read = FAIL(error, error->kind, NULL, "%s: %s", path, error->message);
    }
    text_free(&raw);
    text_free(&text);
    return read;
}

static Source source_of(const Reader *reader, size_t offset)
{
    size_t index = 0;
    while (options[index].offset != offset) {
        index++;
    }
    return reader->sources[index];
}

/* Of a token and a token file, the one from the stronger source counts. */
static bool settle_token(const Reader *reader)
{
    Settings *settings = reader->settings;
    Source given = source_of(reader, MEMBER(token)), filed = source_of(reader, MEMBER(token_file));
    if (given == filed && given != SOURCE_DEFAULT) {
        return FAIL(reader->error, ERROR_INVALID, NULL,
                    "Both a token and a token file are set. Remove one of the two.");
    }
    return filed <= given || token_read(settings->token_file, settings->token, reader->error);
}

/* Whoever allows long proofs, and says nothing of requests, does not want the proofs cut short. */
static void settle_time(const Reader *reader)
{
    Settings *settings = reader->settings;
    if (source_of(reader, MEMBER(request_seconds)) == SOURCE_DEFAULT) {
        settings->request_seconds = larger(settings->request_seconds, 2 * settings->proof_seconds);
    }
}

/* The XDG Base Directory Specification says to ignore a relative XDG_DATA_HOME. */
static bool default_database(char path[PATH_MAX], Error *error)
{
    const char *data = getenv("XDG_DATA_HOME");
    bool has_data = data && *data == '/';
    const char *root = has_data ? data : home_folder();
    return (*root && snprintf(path, PATH_MAX, "%s%s/tilescope/tilescope.db", root,
                              has_data ? "" : "/.local/share") < PATH_MAX) ||
           FAIL(error, ERROR_INVALID, NULL,
                "There is no home folder to keep the database in. Name a file with --db.");
}

bool settings_read(int argc, char **argv, Settings *settings, Error *error)
{
    *settings = (Settings){
        .listen = "127.0.0.1",
        .port = 8080,
        .threads = smaller(cpu_count(), MAX_THREADS),
        .max_elements = 256 * MIB,
        .max_upload = GIB,
        .max_memory = process_memory_limit() / 2,
        .max_connections = 800,
        .request_seconds = 600,
        .z3 = "z3",
        .proof_seconds = 120,
        .proof_memory = 2 * GIB,
    };
    Reader reader = {.settings = settings, .error = error};
    if (!read_flags(&reader, argc, argv)) {
        return false;
    }
    if (settings->action != ACTION_SERVE) {
        return true;
    }
    if (!read_variables(&reader) || (*settings->config && !read_file(&reader))) {
        return false;
    }
    settle_time(&reader);
    return settle_token(&reader) && (*settings->db || default_database(settings->db, error));
}

void settings_print_help(FILE *out)
{
    fputs("Usage: tilescope [OPTION]...\n"
          "Serves the Tilescope dashboard and API: tilings, compare kernels and benchmark runs\n"
          "for Ascend C operators.\n\n"
          "Options, with their defaults:\n",
          out);
    for (const Option *option = options; option < options + COUNT_OF(options); option++) {
        char usage[SPELLING_SIZE];
        snprintf(usage, sizeof usage, "--%s %s", option->name,
                 option->kind == KIND_SWITCH ? "" : option->placeholder);
        if (option->kind != KIND_SECRET) {
            fprintf(out, "  %-21s %s\n", usage, option->help);
        }
    }
    fputs("  --help                Show this text\n"
          "  --version             Show the version\n\n"
          "An option is also a variable (TILESCOPE_CANN_DIR) and a key in the config file\n"
          "(cann_dir). A flag wins over a variable, and a variable over the file.\n",
          out);
}
