#include "input/site_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iterator>

#include "input/host_list.hpp"
#include "model/results.hpp"
#include "model/text.hpp"

namespace assay::report {
namespace {

std::string_view unquoted(std::string_view text) {
  const bool is_quoted =
      text.size() >= 2 && text.front() == text.back() && (text[0] == '\'' || text[0] == '"');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

/// A list such as "nid[001-004]" or "a,b" stands for itself, unless a file has that name.
std::vector<ListLine> lines_of_hosts(const std::string& argument) {
  std::error_code no_such_file;
  const bool is_a_list = argument.find_first_of("[,") != std::string::npos &&
                         argument.find('/') == std::string::npos &&
                         !std::filesystem::exists(argument, no_such_file);
  if (is_a_list) return {ListLine{"--expect", argument}};
  return read_list(argument);
}

}  // namespace

Roster read_roster(const std::vector<std::string>& arguments) {
  Roster roster;
  for (const std::string& argument : arguments) {
    if (argument.find_first_not_of("-0123456789") != std::string::npos) {
      for (const ListLine& line : lines_of_hosts(argument)) {
        try {
          add_hosts_on(unquoted(line.text), roster.hosts);
        } catch (const InputError& error) {
          throw InputError(line.place + ": " + error.what());
        }
      }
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
