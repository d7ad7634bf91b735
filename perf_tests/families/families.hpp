#pragma once

#include "harness/row.hpp"
#include "harness/sizes.hpp"

namespace assay::perf {

// Rows that share arrays are added side by side, so that the arrays are made once.

void add_stream_rows(Rows& rows, Sizes& sizes);
void add_scan_rows(Rows& rows, Sizes& sizes);
void add_atomic_rows(Rows& rows, Sizes& sizes);
void add_migrate_rows(Rows& rows, Sizes& sizes);
void add_reduce_rows(Rows& rows, Sizes& sizes);
void add_view_rows(Rows& rows, Sizes& sizes);
void add_slots_rows(Rows& rows, Sizes& sizes);

}  // namespace assay::perf
