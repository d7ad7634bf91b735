#include "report/row_name.hpp"

#include <charconv>

namespace assay::report {
namespace {

std::string_view take_part(std::string_view& rest) {
  const std::string_view part = rest.substr(0, rest.find('/'));
  rest.remove_prefix(part.size() < rest.size() ? part.size() + 1 : part.size());
  return part;
}

}  // namespace

std::string_view family_of(std::string_view row_name) { return take_part(row_name); }

std::string_view operation_of(std::string_view row_name) {
  return row_name.substr(0, row_name.find('/', family_of(row_name).size() + 1));
}

std::optional<NamedRow> parse_row_name(const Row& row) {
  std::string_view rest = row.name;
  take_part(rest);
  take_part(rest);
  NamedRow named{&row, operation_of(row.name), take_part(rest), take_part(rest), 0};
  // Google Benchmark may append parts of its own, such as "/manual_time".
  const std::string_view size = take_part(rest);
  const auto [end, error] = std::from_chars(size.data(), size.data() + size.size(), named.size);
  if (error != std::errc() || end != size.data() + size.size()) return std::nullopt;
  return named;
}

std::vector<NamedRow> named_rows(const Results& results) {
  std::vector<NamedRow> rows;
  if (!results.from_assay()) return rows;
  for (const Row& row : results.rows) {
    if (const auto named = parse_row_name(row)) rows.push_back(*named);
  }
  return rows;
}

Role role_of(std::string_view variant) {
  if (variant == "tuned" || variant == "fast") return Role::tuned;
  if (variant == "kokkos" || variant == "shared") return Role::plain;
  if (variant == "native" || variant == "local") return Role::native;
  return Role::other;
}

}  // namespace assay::report
