#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "assay/format/row_name.hpp"
#include "model/results.hpp"

namespace assay::report {

using format::family_of;
using format::operation_of;

/// A row whose name is family/operation/variant/type/size. Its texts point into `row`.
struct NamedRow {
  const Row* row;
  /// With its family, such as "stream/triad".
  std::string_view operation;
  std::string_view variant;
  std::string_view type;
  std::uint64_t size;

  [[nodiscard]] Role role() const { return row->role; }
};

std::optional<NamedRow> as_named_row(const Row& row);

/// The rows that follow Assay's naming; none in another project's file.
std::vector<NamedRow> named_rows(const Results& results);

}  // namespace assay::report
