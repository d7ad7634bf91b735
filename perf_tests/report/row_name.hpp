#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/results.hpp"

namespace assay::report {

/// What precedes the first slash: "stream", or "BM_sort" in another project's file.
std::string_view family_of(std::string_view row_name);

/// What precedes the second: "stream/triad".
std::string_view operation_of(std::string_view row_name);

/// A row named family/operation/variant/type/size. Points into `row`.
struct NamedRow {
  const Row* row;
  /// With its family, as from `operation_of`.
  std::string_view operation;
  std::string_view variant;
  std::string_view type;
  std::uint64_t size;
};

std::optional<NamedRow> parse_row_name(const Row& row);

/// The rows that follow Assay's naming; none in another project's file.
std::vector<NamedRow> named_rows(const Results& results);

/// The part that a variant plays in a verdict, whatever its family calls it.
enum class Role : std::uint8_t { tuned, plain, native, other };

Role role_of(std::string_view variant);

}  // namespace assay::report
