#include "judge/row_rules.hpp"

#include <string_view>
#include <unordered_map>

#include "model/named_row.hpp"

namespace assay::report {

RowRules::RowRules(const std::vector<RowKind>& rows, const Tolerances& tolerances) {
  std::unordered_map<std::string_view, std::size_t> scopes;
  for (const RowKind& row : rows) {
    const auto [scope, is_new] = scopes.try_emplace(family_of(row.name), scope_names_.size());
    if (is_new) scope_names_.push_back("the family " + std::string(scope->first));
    const bool is_named = tolerances.names(row.name);
    rules_.push_back(
        {tolerances.of(row.name), is_named, is_named || !row.measures_neighbours, scope->second});
  }
  if (scopes.size() == 1) {
    scope_names_.pop_back();
    for (RowRule& rule : rules_) rule.scope = whole_run;
  }
}

}  // namespace assay::report
