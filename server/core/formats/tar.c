#include "core/formats/tar.h"

#include <stdio.h>
#include <string.h>

#include "core/base/arithmetic.h"

enum {
    RECORD = 512
};

typedef struct {
    char name[100], mode[8], owner[8], group[8], size[12], modified[12], checksum[8], type;
    char link[100], magic[6], version[2], owner_name[32], group_name[32], major[8], minor[8];
    char prefix[155], padding[12];
} Header;

static_assert(sizeof(Header) == RECORD, "A header is one record");

static const char zeros[2 * RECORD];

void tar_add(Text *archive, const char *folder, const char *path, const Text *contents)
{
    Header header = {
        .owner = "0", .group = "0", .type = '0', .magic = "ustar", .version = {'0', '0'}};
    assert(strlen(path) < sizeof header.name && strlen(folder) < sizeof header.name);
    snprintf(header.name, sizeof header.name, "%s", path);
    snprintf(header.prefix, sizeof header.prefix, "%s", folder);
    snprintf(header.mode, sizeof header.mode, "%o",
             strncmp(text_string(contents), "#!", 2) == 0 ? 0755 : 0644);
    snprintf(header.size, sizeof header.size, "%011zo", contents->length);
    snprintf(header.modified, sizeof header.modified, "%o", 946684800); /* tar warns of 1970 */

    memset(header.checksum, ' ', sizeof header.checksum);
    unsigned sum = 0;
    for (size_t i = 0; i < sizeof header; i++) {
        sum += ((const unsigned char *)&header)[i];
    }
    snprintf(header.checksum, sizeof header.checksum, "%06o", sum);

    text_append(archive, &header, sizeof header);
    text_append(archive, contents->data, contents->length);
    text_append(archive, zeros, round_up(contents->length, RECORD) - contents->length);
}

void tar_finish(Text *archive)
{
    text_append(archive, zeros, sizeof zeros);
}
