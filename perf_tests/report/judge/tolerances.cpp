#include "judge/tolerances.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/pattern.hpp"
#include "model/results.hpp"
#include "model/text.hpp"

namespace assay::report {
namespace {

double parse_percent(std::string_view text, std::string_view argument) {
  if (text.ends_with('%')) text.remove_suffix(1);
  const auto percent = whole_text_as<double>(trimmed(text));
  if (percent && *percent >= 0 && *percent < 100) return *percent;
  throw InputError(
      fmt::format("--tolerance '{}': expected a percentage from 0 to below 100, as "
                  "in 2.5 or 'atomic/*=15'",
                  argument));
}

}  // namespace

Tolerances::Tolerances(const std::vector<std::string>& arguments) {
  for (const std::string& argument : arguments) {
    const std::size_t equals = argument.rfind('=');
    if (equals == std::string::npos) {
      general_percent_ = parse_percent(argument, argument);
    } else {
      rules_.push_back({std::string(trimmed(std::string_view(argument).substr(0, equals))),
                        parse_percent(argument.substr(equals + 1), argument)});
    }
  }
}

double Tolerances::of(const std::string& row_name) const {
  const auto last = std::find_if(rules_.rbegin(), rules_.rend(),
                                 [&](const Rule& rule) { return matches(rule.pattern, row_name); });
  return (last == rules_.rend() ? general_percent_ : last->percent) / 100;
}

bool Tolerances::names(const std::string& row_name) const {
  return std::ranges::any_of(rules_,
                             [&](const Rule& rule) { return matches(rule.pattern, row_name); });
}

}  // namespace assay::report
