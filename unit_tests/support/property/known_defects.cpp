#include "support/property/known_defects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <stdexcept>

namespace assay::test {
namespace {

bool lists(std::string_view backends, std::string_view backend) {
  return backends == "all" || backends.find(backend) != std::string_view::npos;
}

}  // namespace

std::string version_text(int kokkos_version) {
  const int patch = kokkos_version % 100;
  const std::string release =
      fmt::format("{}.{}", kokkos_version / 10000, kokkos_version / 100 % 100);
  // Kokkos 4 writes its patches with two digits.
  return patch == 0 ? release
                    : fmt::format("{}.{:0{}}", release, patch, kokkos_version < 50000 ? 2 : 1);
}

bool KnownDefect::is_expected(std::string_view backend, int kokkos_version) const {
  return lists(backends, backend) && kokkos_version >= since &&
         (fixed_in == 0 || kokkos_version < fixed_in);
}

int KnownDefect::seen_right_in(std::string_view backend, int kokkos_version) const {
  int latest = 0;
  for (const Survey& survey : surveys()) {
    // A defect of all backends is in code that they share, so any of them shows its fix.
    const bool speaks_for_backend = backends == "all" || lists(survey.backends, backend);
    const bool is_fixed = fixed_in != 0 && survey.kokkos_version >= fixed_in;
    if (survey.kokkos_version <= kokkos_version && speaks_for_backend &&
        (is_fixed || !lists(backends, backend))) {
      latest = survey.kokkos_version;
    }
  }
  return latest;
}

std::string KnownDefect::versions() const {
  return version_text(since) +
         (fixed_in == 0 ? " and later" : " until fixed in " + version_text(fixed_in));
}

std::string KnownDefect::program_name() const {
  std::string name(id);
  std::ranges::replace(name, '-', '_');
  return name;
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
    sections[defect.fixed_in == 0 ? unfixed : defect.fixed_in] += fmt::format(
        "| [`{}`](../unit_tests/kokkos/defects/{}.cpp)<br>{}; since {}{} | {} | {} |\n", defect.id,
        defect.program_name(), defect.backends == "all" ? "All backends" : defect.backends,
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
