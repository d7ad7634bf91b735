#pragma once

#include <string>
#include <string_view>

namespace assay::format {

/// One line of valid UTF-8, with control characters and stray bytes spelled out, as in "\x1b".
std::string printable(std::string_view text);

/// For HTML and XML, in content or a quoted attribute. Line breaks are kept.
std::string escape_markup(std::string_view text);

/// For a line or a table cell of GitHub's or GitLab's Markdown.
std::string escape_markdown(std::string_view text);

/// For a cell of CSV. What a spreadsheet would take for a formula gets an apostrophe in front.
std::string escape_csv(std::string_view text);

/// For the quoted value of a Prometheus label.
std::string escape_label(std::string_view text);

/// One word that means nothing to a shell or in a list of hosts: any other character becomes '_'.
std::string escape_host(std::string_view text);

}  // namespace assay::format
