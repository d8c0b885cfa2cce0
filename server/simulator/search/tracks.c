#include "simulator/search/tracks.h"

#include <stdlib.h>

#include "core/chip/soc.h"

enum {
    CANN_FORMAT_ND = 2,
    MAX_TRACKS = 1024,
};

static bool add_chip(CheckReport *report, const Chip *chip, Error *error)
{
    if (report->chip_count == MAX_CHECK_CHIPS) {
        return FAIL(error, ERROR_TOO_LARGE, "chips", "A check takes at most %d chips.",
                    MAX_CHECK_CHIPS);
    }
    report->chips[report->chip_count++] = *chip;
    return true;
}

/* An operator cannot tell such chips apart, except by their names. */
static bool has_alike(const CheckReport *report, const Chip *chip)
{
    for (const Chip *each = report->chips; each < report->chips + report->chip_count; each++) {
        if (each->family == chip->family && chip_core_num(each) == chip_core_num(chip) &&
            chip_usable_ub(each) == chip_usable_ub(chip)) {
            return true;
        }
    }
    return false;
}

/* Gives whether any chip is built under that name. */
static bool add_chips_of(CheckReport *report, const char *soc, const Chip *chips, size_t count)
{
    bool is_known = false;
    for (size_t i = 0; i < count; i++) {
        if (soc_is_built_as(&chips[i], soc)) {
            is_known = true;
            (void)(has_alike(report, &chips[i]) || add_chip(report, &chips[i], &(Error){0}));
        }
    }
    return is_known;
}

static bool choose_declared_chips(Search *search, Error *error)
{
    CheckReport *report = search->report;
    const Signature *signature = &search->signature;
    size_t count = 0;
    Chip *chips = catalogue_list_uploads_last(search->request->catalogue, &count, error);
    if (!chips) {
        return false;
    }
    char unknown[MESSAGE_SIZE / 2] = "";
    for (size_t i = 0; i < signature->soc_count; i++) {
        if (!add_chips_of(report, signature->socs[i], chips, count)) {
            list_add(unknown, sizeof unknown, signature->socs[i]);
        }
    }
    if (*unknown) {
        sentences_add(&report->unchecked,
                      "The operator declares chips that Tilescope has no file for: %s.", unknown);
    }
    if (report->chip_count == 0) {
        add_chips_of(report, USUAL_SOC, chips, count);
        sentences_add(&report->unchecked,
                      "The operator names no chip that Tilescope knows, so only the "
                      "Ascend910B family was tried. {--chip} names others.");
    }
    free(chips);
    return true;
}

bool choose_chips(Search *search, Error *error)
{
    const CheckRequest *request = search->request;
    const Claims *claims = search->claims;
    bool added = true;
    for (size_t i = 0; added && i < request->chip_count; i++) {
        added = add_chip(search->report, &request->chips[i], error);
    }
    for (size_t i = 0; added && request->chip_count == 0 && claims && i < claims->chip_count; i++) {
        Chip chip;
        added = catalogue_find(request->catalogue, claims->chips[i], "chips", &chip, error) &&
                add_chip(search->report, &chip, error);
    }
    if (added && search->report->chip_count > 0 && search->signature.soc_count > 0) {
        sentences_add(&search->report->unchecked, "Only the chips that you named were tried.");
    }
    return added && (search->report->chip_count > 0 || choose_declared_chips(search, error));
}

static bool is_wanted(const Search *search, size_t variant)
{
    const CheckRequest *request = search->request;
    bool wanted = request->dtype_count == 0 && search->claims->general.variants[variant];
    for (size_t i = 0; i < request->dtype_count; i++) {
        wanted |= search->signature.parameters[0].dtypes[variant] == request->dtypes[i];
    }
    return wanted;
}

static bool have_same_types(const Signature *signature, size_t a, size_t b)
{
    bool same = true;
    for (size_t i = 0; i < signature->parameter_count; i++) {
        same &= signature->parameters[i].cann_dtypes[a] == signature->parameters[i].cann_dtypes[b];
    }
    return same;
}

/* A launch chooses among variants of the same types by itself, and prefers the ND format. */
static size_t list_variants(Search *search, size_t variants[MAX_VARIANTS])
{
    const Signature *signature = &search->signature;
    size_t count = 0;
    for (size_t variant = 0; variant < signature->variant_count; variant++) {
        bool is_new = is_wanted(search, variant);
        for (size_t i = 0; is_new && i < count; i++) {
            is_new = !have_same_types(signature, variants[i], variant);
        }
        if (is_wanted(search, variant) &&
            signature->parameters[0].cann_formats[variant] != CANN_FORMAT_ND) {
            sentences_add(&search->report->unchecked,
                          "Formats other than ND were not tried as such. Shapes were chosen with "
                          "no regard to them.");
        }
        variants[count] = variant;
        count += is_new;
    }
    return count;
}

static bool refuse_types(const Signature *signature, Error *error)
{
    char names[MESSAGE_SIZE / 2] = "";
    DTypeSet listed = DTYPE_BIT(DTYPE_NOT_MODELLED);
    for (size_t variant = 0; variant < signature->variant_count; variant++) {
        DType dtype = signature->parameters[0].dtypes[variant];
        if (!(listed & DTYPE_BIT(dtype))) {
            list_add(names, sizeof names, dtype_name(dtype));
        }
        listed |= DTYPE_BIT(dtype);
    }
    return FAIL(error, ERROR_INVALID, "dtypes",
                "%s does not take every type that was asked for. Its first input may be: %s.",
                signature->name, names);
}

static bool has_each_wanted_type(const Search *search)
{
    DTypeSet missing = 0;
    for (size_t i = 0; i < search->request->dtype_count; i++) {
        missing |= DTYPE_BIT(search->request->dtypes[i]);
    }
    for (size_t variant = 0; variant < search->signature.variant_count; variant++) {
        missing &= ~DTYPE_BIT(search->signature.parameters[0].dtypes[variant]);
    }
    return missing == 0;
}

/* One chip's tracks come together, so that threads which start together build different kernels. */
bool make_tracks(Search *search, Error *error)
{
    CheckReport *report = search->report;
    size_t variants[MAX_VARIANTS], variant_count = list_variants(search, variants);
    size_t count = variant_count * report->chip_count;
    if (count == 0 || !has_each_wanted_type(search)) {
        return refuse_types(&search->signature, error);
    }
    if (count > MAX_TRACKS) {
        return FAIL(error, ERROR_TOO_LARGE, NULL,
                    "%zu lists of types on %zu chips are more than one check can take. Name fewer "
                    "with {--dtype} or {--chip}.",
                    variant_count, report->chip_count);
    }
    search->tracks = calloc(count, sizeof *search->tracks);
    report->coverage = calloc(count, sizeof *report->coverage);
    if (!search->tracks || !report->coverage) {
        return FAIL_NO_MEMORY(error);
    }
    /* The more cores share a tensor, the less the last one has to do. */
    size_t widest = 0;
    for (size_t i = 0; i < report->chip_count; i++) {
        widest =
            chip_core_num(&report->chips[i]) > chip_core_num(&report->chips[widest]) ? i : widest;
    }
    search->tracks[widest * variant_count].tries_huge_sizes = true;
    search->track_count = report->coverage_count = count;
    for (size_t i = 0; i < count; i++) {
        size_t variant = variants[i % variant_count];
        report->coverage[i] = (Coverage){.chip = i / variant_count,
                                         .variant = variant,
                                         .dtype = search->signature.parameters[0].dtypes[variant]};
        search->tracks[i].coverage = &report->coverage[i];
        search->tracks[i].chip = &report->chips[i / variant_count];
        search->tracks[i].element_limit = MAX_ELEMENTS;
    }
    return true;
}

void free_tracks(Search *search)
{
    for (Track *track = search->tracks; track < search->tracks + search->track_count; track++) {
        for (size_t i = 0; i < track->setting_count; i++) {
            free(track->settings[i]);
        }
        for (size_t i = 0; i < track->sighting_count; i++) {
            free(track->sightings[i]);
        }
        free(track->records);
        free(track->tallies);
    }
    free(search->tracks);
}
