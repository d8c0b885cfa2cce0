#pragma once

#include "app/http/http.h"
#include "app/service/service.h"
#include "history/profile/import.h"

/* Writes the member "runs". The runs are stored, so a lack of memory only shortens their list. */
bool put_imported_runs(Text *out, const Service *service, const uint64_t *ids, size_t count,
                       Lease *lease, Error *error);

/* Writes the members "warnings" and "likely_chips". */
bool put_chip_doubts(Text *out, const Service *service, const ChipSigns *signs, Error *error);

bool put_import_report(Text *out, const Service *service, const ImportReport *report, Lease *lease,
                       Error *error);
