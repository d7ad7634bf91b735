#include "model/named_row.hpp"

namespace assay::report {

std::optional<NamedRow> as_named_row(const Row& row) {
  const auto name = format::parse_row_name(row.name);
  if (!name) return std::nullopt;
  return NamedRow{&row, operation_of(row.name), name->variant, name->type, name->size};
}

std::vector<NamedRow> named_rows(const Results& results) {
  std::vector<NamedRow> rows;
  if (!results.context.from_assay()) return rows;
  for (const Row& row : results.rows) {
    if (const auto named = as_named_row(row)) rows.push_back(*named);
  }
  return rows;
}

}  // namespace assay::report
