#pragma once

// A row is named family/operation/variant/type/size.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace assay::format {

/// The parts of a row's name. They point into the text that they were taken from.
struct RowName {
  std::string_view family;
  std::string_view operation;
  std::string_view variant;
  std::string_view type;
  std::uint64_t size = 0;
};

/// How the names start of the rows that stand for a memory whose peak is not known.
inline constexpr std::string_view tuned_triad_rows = "stream/triad/tuned/double/";

/// Throws a UsageError if a part is empty, or holds anything but letters, digits, '_', '-' and '.'.
std::string to_string(const RowName& name);

/// Returns nothing for a name of another shape, as other projects' benchmarks have.
std::optional<RowName> parse_row_name(std::string_view name);

/// What precedes the first slash: "stream", or "BM_sort" in another project's file.
std::string_view family_of(std::string_view name);

/// What precedes the second slash: "stream/triad".
std::string_view operation_of(std::string_view name);

/// What the variants of one operation, type and size have in common: "stream/triad/double/1000". A
/// name of another shape stays as it is.
std::string without_variant(std::string_view name);

/// Throws a UsageError, which calls `word` a `what`, unless it could be a part of a row's name.
void require_plain_word(std::string_view what, std::string_view word);

}  // namespace assay::format
