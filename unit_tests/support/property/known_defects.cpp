#include "support/property/known_defects.hpp"

#include <fmt/format.h>

#include <map>
#include <stdexcept>

namespace assay::test {
namespace {

std::string version_text(int version) {
  const std::string release = fmt::format("{}.{}", version / 10000, version / 100 % 100);
  return version % 100 == 0 ? release : fmt::format("{}.{:02}", release, version % 100);
}

}  // namespace

bool KnownDefect::affects(const Target& target) const {
  return (backends == "all" || backends.find(target.backend) != std::string_view::npos) &&
         target.kokkos_version >= since && (fixed_in == 0 || target.kokkos_version < fixed_in);
}

std::string KnownDefect::versions() const {
  return version_text(since) +
         (fixed_in == 0 ? " and later" : " until fixed in " + version_text(fixed_in));
}

const KnownDefect& known_defect(std::string_view id) {
  for (const KnownDefect& defect : known_defects()) {
    if (defect.id == id) return defect;
  }
  throw std::logic_error(fmt::format("The table of known defects has no '{}'.", id));
}

std::string known_defects_as_markdown() {
  std::map<int, std::string, std::greater<>> sections;
  constexpr int unfixed = 1'000'000;
  for (const KnownDefect& defect : known_defects()) {
    const std::string tracker =
        defect.upstream.empty()
            ? ""
            : fmt::format("; [{0}](https://github.com/kokkos/kokkos/issues/{0})", defect.upstream);
    sections[defect.fixed_in == 0 ? unfixed : defect.fixed_in] +=
        fmt::format("| `{}`<br>{}; since {}{} | {} | {} |\n", defect.id,
                    defect.backends == "all" ? "All backends" : defect.backends,
                    version_text(defect.since), tracker, defect.summary, defect.avoid);
  }
  std::string text;
  for (const auto& [fixed_in, rows] : sections) {
    text +=
        fmt::format("\n## {}\n\n| Defect | What goes wrong | What to do |\n|---|---|---|\n{}",
                    fixed_in == unfixed ? "Not fixed" : "Fixed in " + version_text(fixed_in), rows);
  }
  return text;
}

}  // namespace assay::test
