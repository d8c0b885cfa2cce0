/* POST /archives. */
#include <ctype.h>
#include <stdlib.h>

#include "app/api/handlers.h"
#include "app/api/operator_json.h"
#include "app/api/request_json.h"
#include "simulator/project/zip.h"

enum {
    MAX_FOLDER_NAME = 64
};

/* The name goes into a header too, and an upload must not skip the folder as it skips "build". */
static bool check_folder_name(const char *name, Error *error)
{
    bool is_plain = *name && strlen(name) <= MAX_FOLDER_NAME && !path_is_skipped(name);
    for (const char *at = name; *at; at++) {
        is_plain &= isalnum((unsigned char)*at) || *at == '_' || *at == '-';
    }
    return is_plain || FAIL(error, ERROR_INVALID, "name",
                            "{name} may have up to %d letters, digits, hyphens and underscores, "
                            "and may not be that of a build folder.",
                            MAX_FOLDER_NAME);
}

bool post_archive(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    (void)context;
    const char *name = "operator";
    size_t count = 0;
    Json *body = json_from_body(request, error);
    ProjectFile *files = body ? read_file_list(body, &count, error) : NULL;
    bool packed = files && json_get_string(body, "name", &name, error) &&
                  check_folder_name(name, error) &&
                  zip_files(name, files, count, request->lease, &reply->body, error);
    if (packed) {
        reply->content_type = "application/zip";
        http_add_header(reply, "Content-Disposition", "attachment; filename=\"%s.zip\"", name);
    }
    free(files);
    json_free(body);
    return packed;
}
