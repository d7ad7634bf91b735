#pragma once

#include <string>
#include <string_view>

namespace assay::report {

/// One line of valid UTF-8, with control characters and stray bytes spelled out, as in "\x1b".
std::string printable(std::string_view text);

/// For HTML and XML, in content or a quoted attribute. Line breaks are kept.
std::string escape_markup(std::string_view text);

/// For a line or a table cell of GitHub's or GitLab's Markdown.
std::string escape_markdown(std::string_view text);

}  // namespace assay::report
