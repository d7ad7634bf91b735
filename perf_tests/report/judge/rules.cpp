#include "judge/rules.hpp"

#include <algorithm>
#include <map>

#include "assay/format/row_name.hpp"
#include "model/pattern.hpp"

namespace assay::report {

bool Criteria::wants(const std::string& row_name) const {
  return only.empty() || std::ranges::any_of(only, [&](const std::string& pattern) {
           return matches(pattern, row_name);
         });
}

Rules::Rules(const RowTable& rows, const Criteria& criteria, bool rows_may_be_lost)
    : rows_(rows), criteria_(criteria) {
  const auto operation_of = [&](std::size_t row) {
    return std::tuple(format::without_variant(rows[row].name), rows[row].unit,
                      rows[row].is_on_a_gpu);
  };
  std::map<decltype(operation_of(0)), std::size_t> firsts;
  std::map<std::size_t, std::size_t> natives;  // By the first row of their operation.
  std::map<std::string_view, std::size_t> families;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::string& name = rows[row].name;
    const auto [family, is_new] = families.try_emplace(format::family_of(name), scopes_.size());
    if (is_new) scopes_.push_back(family->first);
    RowRule& rule = rules_.emplace_back(RowRule{
        criteria.wants(name), !rows[row].measures_neighbours || criteria.tolerances.names(name),
        criteria.tolerances.of(name), family->second,
        firsts.try_emplace(operation_of(row), row).first->second});
    for (const Floor& floor : criteria.floors) {
      if (rule.is_wanted && matches(floor.pattern(), name)) rule.floors.push_back(&floor);
    }
    if (rows[row].role == Role::native) natives.emplace(rule.first_variant, row);
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const auto native = natives.find(rules_[row].first_variant);
    if (native != natives.end() && rows[row].role != Role::native)
      rules_[row].control = native->second;
  }

  const auto require_match = [&](std::string_view option, const std::string& pattern) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rules_[row].is_wanted && matches(pattern, rows[row].name)) return;
    }
    refuse_unmatched(option, pattern);
  };
  for (const std::string& pattern : criteria.only) require_match("--only", pattern);
  for (const auto& rule : criteria.tolerances.rules()) require_match("--tolerance", rule.pattern);
  for (const Floor& floor : criteria.floors) {
    if (!rows_may_be_lost) require_match("--require", floor.pattern());
  }
}

}  // namespace assay::report
