#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace assay::test {

using Index = std::int64_t;

/// The values that one argument of a property may take.
struct Domain {
  std::string name;
  std::vector<Index> edges;  ///< The values that a sweep tries, the simplest first. Never empty.
  bool is_range = false;     ///< Whether all from `lowest` to `highest` are allowed as well.
  Index lowest = 0;
  Index highest = 0;
  std::vector<std::string> words = {};  ///< If there are any, a value is a position among them.

  [[nodiscard]] bool allows(Index value) const;
  [[nodiscard]] std::string text_of(Index value) const;
};

/// An argument as one case drew it.
struct Argument {
  Domain domain;
  Index value;
};

/// The values of a case's arguments as a user writes them, by name.
using Assignment = std::map<std::string, std::string>;

Assignment assignment_of(const std::vector<Argument>& arguments);

/// "begin=-5,length=6", as --assay_case takes it.
std::string case_text(const std::vector<Argument>& arguments);

/// The reverse of `case_text`. Throws a UsageError.
Assignment parse_case(std::string_view text);

}  // namespace assay::test
