#include "support/property/arguments.hpp"

#include <algorithm>
#include <sstream>

#include "assay/format/exit_status.hpp"

namespace assay::test {

bool Domain::allows(Index value) const {
  if (is_range) return lowest <= value && value <= highest;
  return std::ranges::find(edges, value) != edges.end();
}

std::string Domain::text_of(Index value) const {
  return words.empty() ? std::to_string(value) : words.at(value);
}

Assignment assignment_of(const std::vector<Argument>& arguments) {
  Assignment assignment;
  for (const auto& [domain, value] : arguments) assignment[domain.name] = domain.text_of(value);
  return assignment;
}

std::string case_text(const std::vector<Argument>& arguments) {
  std::string text;
  for (const auto& [domain, value] : arguments)
    text += (text.empty() ? "" : ",") + domain.name + "=" + domain.text_of(value);
  return text;
}

Assignment parse_case(std::string_view text) {
  Assignment assignment;
  std::istringstream items{std::string(text)};
  for (std::string item; std::getline(items, item, ',');) {
    const std::size_t equals = item.find('=');
    if (equals == std::string::npos)
      throw format::UsageError("--assay_case: '" + item + "' is not of the form name=value");
    if (!assignment.emplace(item.substr(0, equals), item.substr(equals + 1)).second)
      throw format::UsageError("--assay_case gives '" + item.substr(0, equals) + "' twice");
  }
  return assignment;
}

}  // namespace assay::test
