#include "input/host_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdint>

#include "model/results.hpp"
#include "model/text.hpp"

namespace assay::report {
namespace {

using Names = std::vector<std::string>;

/// That of the domain name system, which also bounds the brackets of one name.
constexpr std::size_t longest_host_name = 253;

void require_room_for(std::size_t hosts) {
  if (hosts > most_hosts) throw InputError(fmt::format("it has more than {} hosts", most_hosts));
}

/// The numbers of "001-004,7", each with as many digits as the first of its range.
Names numbers_in(std::string_view ranges) {
  Names numbers;
  for (const std::string& range : parts_of(std::string(ranges), ',')) {
    const std::string from = range.substr(0, range.find('-'));
    const auto first = whole_text_as<std::uint32_t>(from);
    const auto last = whole_text_as<std::uint32_t>(range.substr(range.find('-') + 1));
    if (!first || !last || *last < *first || from.size() > longest_host_name)
      throw InputError(fmt::format("'{:.40}' is no rising range of numbers", range));
    require_room_for(numbers.size() + (*last - *first) + 1);
    for (std::uint64_t number = *first; number <= *last; ++number)
      numbers.push_back(fmt::format("{:0{}}", number, from.size()));
  }
  if (numbers.empty()) throw InputError("a pair of brackets is empty");
  return numbers;
}

/// Every name of a pattern such as "rack[1-2]n[01-16]".
Names names_of(std::string_view pattern) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.';
  };
  Names names{""};
  for (std::string_view rest = pattern; !rest.empty();) {
    const bool has_ranges = rest.starts_with('[') && rest.find(']') != std::string_view::npos;
    const auto length =
        has_ranges
            ? rest.find(']') + 1
            : static_cast<std::size_t>(std::ranges::find_if_not(rest, is_plain) - rest.begin());
    if (length == 0 || names.front().size() > longest_host_name)
      throw InputError(fmt::format("'{:.80}' is no name of a host", pattern));
    const Names endings = has_ranges ? numbers_in(rest.substr(1, length - 2))
                                     : Names{std::string(rest.substr(0, length))};
    require_room_for(names.size() * endings.size());
    Names longer;
    for (const std::string& name : names) {
      for (const std::string& ending : endings) longer.push_back(name + ending);
    }
    names = std::move(longer);
    rest.remove_prefix(length);
  }
  return names;
}

/// Parted by commas, spaces or PBS's plus signs, outside of brackets.
std::vector<std::string_view> words_on(std::string_view line) {
  std::vector<std::string_view> words;
  bool is_in_brackets = false;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= line.size(); ++i) {
    const char c = i < line.size() ? line[i] : ' ';
    is_in_brackets = i < line.size() && (c == '[' || (is_in_brackets && c != ']'));
    if (is_in_brackets || std::string_view(", \t+").find(c) == std::string_view::npos) continue;
    if (i > start) words.push_back(line.substr(start, i - start));
    start = i + 1;
  }
  return words;
}

}  // namespace

void add_hosts_on(std::string_view line, std::vector<std::string>& hosts) {
  const std::size_t before = hosts.size();
  for (const std::string_view word : words_on(line)) {
    const std::string_view name = word.substr(0, word.find_first_of(":/"));
    const bool is_a_count = name.find_first_not_of("-0123456789") == std::string_view::npos;
    const bool describes_a_host = is_a_count || name.find('=') != std::string_view::npos;
    if (describes_a_host && hosts.size() > before) continue;
    if (name.empty() ||
        (name != word && word.find_first_of("0123456789", name.size()) == std::string_view::npos))
      throw InputError(fmt::format("'{:.80}' is no name of a host", word));
    std::ranges::move(names_of(name), std::back_inserter(hosts));
    require_room_for(hosts.size());
  }
  if (hosts.size() == before) throw InputError("it names no host");
}

}  // namespace assay::report
