#include "app/service/chip_uploads.h"

#include "core/base/encoding.h"
#include "history/store/chips.h"

/* If the name is known in another spelling, that spelling is kept, so no second chip appears. */
static void match_known(Catalogue *chips, Chip *chip)
{
    Chip known;
    Error unknown;
    if (catalogue_find(chips, chip->name, NULL, &known, &unknown)) {
        memcpy(chip->name, known.name, sizeof chip->name);
        chip->hides = known.hides || known.source != CHIP_UPLOADED;
    }
}

/* The store is written first, so that every chip in the catalogue survives a restart. */
static bool keep_upload(Service *service, Chip *chip, const char *bytes, size_t size,
                        const ChipUpload *upload, Error *error)
{
    catalogue_begin_change(service->chips);
    match_known(service->chips, chip);
    bool kept = upload->dry_run ||
                (store_put_chip(service->store, chip->name, bytes, size, upload->replace, error) &&
                 catalogue_put(service->chips, chip, error) &&
                 calibrations_set(service->model, chip->name, (Calibration){0}, error));
    catalogue_end_change(service->chips);
    return kept;
}

/* A file in a named encoding is stored as UTF-8, so a restart reads it without that name. */
bool service_upload_chip(Service *service, const ChipUpload *upload, Chip *chip, Error *error)
{
    Text text = {0};
    bool named = upload->encoding && *upload->encoding;
    bool decoded = !named || encoding_decode(upload->bytes, upload->size, upload->encoding, NULL,
                                             &text, error);
    const char *bytes = named ? text_string(&text) : upload->bytes;
    size_t size = named ? text.length : upload->size;
    bool kept = decoded && chip_parse(bytes, size, upload->name, CHIP_UPLOADED, chip, error) &&
                keep_upload(service, chip, bytes, size, upload, error);
    text_free(&text);
    return kept;
}

static bool remove_upload(Service *service, const char *name, Chip *chip, Error *error)
{
    if (!catalogue_find(service->chips, name, "name", chip, error)) {
        return false;
    }
    if (chip->source != CHIP_UPLOADED) {
        return FAIL(error, ERROR_CONFLICT, "name",
                    "%s was not uploaded, so it cannot be deleted. To change its figures, upload "
                    "a file under that name.",
                    chip->name);
    }
    if (!store_delete_chip(service->store, chip->name, error)) {
        return false;
    }
    catalogue_remove_upload(service->chips, chip->name);
    return calibrations_set(service->model, chip->name, (Calibration){0}, error);
}

bool service_delete_chip(Service *service, const char *name, Chip *chip, Error *error)
{
    catalogue_begin_change(service->chips);
    bool removed = remove_upload(service, name, chip, error);
    catalogue_end_change(service->chips);
    return removed;
}
