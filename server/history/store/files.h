/* The database's files on disk. Private to the store. */
#pragma once

#include <stdint.h>

/* 0 if there is no such file. */
uint64_t file_size(const char *path);
