#include "model/context.hpp"

#include <cmath>
#include <sstream>

#include "model/units.hpp"

namespace assay::report {

std::string setting(const Context& context, std::string_view key) {
  const auto found = context.find(key);
  return found == context.end() ? std::string() : found->second;
}

std::optional<double> number_setting(const Context& context, std::string_view key) {
  const auto number = whole_text_as<double>(setting(context, key));
  return number && std::isfinite(*number) && *number >= 0 ? number : std::nullopt;
}

std::vector<std::string> lines_of(const std::string& value) {
  std::vector<std::string> lines;
  std::istringstream stream(value);
  for (std::string line; std::getline(stream >> std::ws, line);) lines.push_back(line);
  return lines;
}

bool is_incomplete(const Context& context) {
  const std::string value = setting(context, key::incomplete);
  return !value.empty() && value != "false";
}

}  // namespace assay::report
