#include "input/site_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <iterator>

#include "model/results.hpp"
#include "model/text.hpp"

namespace assay::report {
namespace {

std::string_view unquoted(std::string_view text) {
  const bool is_quoted =
      text.size() >= 2 && text.front() == text.back() && (text[0] == '\'' || text[0] == '"');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

std::string host_on(const ListLine& line) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.';
  };
  const std::string_view host = unquoted(line.text);
  if (!host.empty() && std::ranges::all_of(host, is_plain)) return std::string(host);
  throw InputError(fmt::format(
      "{}: '{:.80}' is not one host's name; 'scontrol show hostnames' writes one a line",
      line.place, line.text));
}

}  // namespace

Roster read_roster(const std::vector<std::string>& arguments) {
  Roster roster;
  for (const std::string& argument : arguments) {
    if (argument.find_first_not_of("-0123456789") != std::string::npos) {
      for (const ListLine& line : read_list(argument)) roster.hosts.push_back(host_on(line));
      continue;
    }
    if (roster.ranks != 0) throw InputError("--expect: give only one number of ranks");
    roster.ranks = whole_text_as<std::uint32_t>(argument).value_or(0);
    if (roster.ranks == 0) {
      throw InputError(fmt::format(
          "--expect '{}': expected a number of ranks from 1 to 4294967295, or a file of hosts",
          argument));
    }
  }
  return roster;
}

SiteSettings read_settings(const std::vector<std::string>& files) {
  std::vector<ListLine> lines;
  for (const std::string& file : files)
    std::ranges::move(read_list(file), std::back_inserter(lines));
  SiteSettings settings;
  for (const auto& [place, text] : lines) {
    const std::string_view line = text;
    std::string_view option = line.substr(0, line.find_first_of(" \t="));
    std::string_view value = trimmed(line.substr(option.size()));
    if (value.starts_with('=')) value = trimmed(value.substr(1));
    if (option.starts_with("--")) option.remove_prefix(2);
    if (option != "tolerance" && option != "require") {
      throw InputError(
          fmt::format("{}: expected --tolerance or --require, not '{:.80}'", place, line));
    }
    (option == "require" ? settings.requirements : settings.tolerances)
        .push_back({place, std::string(unquoted(value))});
  }
  return settings;
}

}  // namespace assay::report
