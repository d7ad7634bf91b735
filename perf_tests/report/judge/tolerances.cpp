#include "judge/tolerances.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <charconv>

#include "model/results.hpp"

namespace assay::report {
namespace {

double parse_percent(std::string_view text, std::string_view argument) {
  if (text.ends_with('%')) text.remove_suffix(1);
  double percent = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), percent);
  if (error == std::errc() && end == text.data() + text.size() && percent >= 0 && percent < 100) {
    return percent;
  }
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
      rules_.push_back(
          {argument.substr(0, equals), parse_percent(argument.substr(equals + 1), argument)});
    }
  }
}

bool Tolerances::Rule::matches(const std::string& row_name) const {
  return fnmatch(pattern.c_str(), row_name.c_str(), 0) == 0;
}

double Tolerances::of(const std::string& row_name) const {
  const auto last = std::find_if(rules_.rbegin(), rules_.rend(),
                                 [&](const Rule& rule) { return rule.matches(row_name); });
  return (last == rules_.rend() ? general_percent_ : last->percent) / 100;
}

void Tolerances::require_matches(const std::vector<std::string>& row_names) const {
  for (const Rule& rule : rules_) {
    if (std::ranges::none_of(row_names, [&](const auto& name) { return rule.matches(name); })) {
      throw InputError(
          fmt::format("--tolerance: '{}' matches no row; a pattern covers the whole "
                      "name, with * for any text, as in 'atomic/*=15'",
                      rule.pattern));
    }
  }
}

std::string Tolerances::describe() const {
  std::string text = fmt::format("tolerance {:g}%", general_percent_);
  for (const Rule& rule : rules_) text += fmt::format(", {:g}% for {}", rule.percent, rule.pattern);
  return text;
}

}  // namespace assay::report
