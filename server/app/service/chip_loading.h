/* Fills the service's catalogue at the start, and lists the chip files that cannot be read. */
#pragma once

#include "app/service/service.h"

/* Creates the catalogue, with the bundled chips and those of CANN. */
bool service_load_chip_files(Service *service, const Settings *settings, Error *error);

/* Adds the uploads from the store, and warns of each file or upload that cannot be read. */
bool service_load_uploaded_chips(Service *service, const Settings *settings, Error *error);

void service_unload_chips(Service *service);

/* The files that cannot be read, with their errors worded for the calling thread's audience. */
const ChipProblems *service_chip_problems(const Service *service);
