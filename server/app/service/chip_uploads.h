/* Adding and deleting uploaded chips. Either one also removes the chip's calibration. */
#pragma once

#include "app/service/service.h"

typedef struct {
    const char *bytes; /* of a platform file */
    size_t size;
    const char *name;     /* NULL takes the file's SoC_version */
    const char *encoding; /* NULL or "" takes the default of encoding_choose */
    bool replace;         /* a different upload of the same name may be replaced */
    bool dry_run;         /* only tell what the chip would be */
} ChipUpload;

/* Each fills `chip` with the chip that it has added or deleted. */
bool service_upload_chip(Service *service, const ChipUpload *upload, Chip *chip, Error *error);
bool service_delete_chip(Service *service, const char *name, Chip *chip, Error *error);
