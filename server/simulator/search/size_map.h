/* Sums up the cases that were tried, by their size and their outcome. */
#pragma once

#include "simulator/search/state.h"

/* Fills each coverage's bands. The report must have its final findings. */
void map_sizes(const Search *search);
