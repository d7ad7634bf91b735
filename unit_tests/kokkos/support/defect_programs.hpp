#pragma once

// The programs of kokkos/defects, as parts of the test binary. The build includes each in a
// namespace of its own, and adds it here for every backend.

#include <string_view>
#include <tuple>

#include "assay/testing/backends.hpp"

namespace assay::test {

/// A program's `is_right` for one backend.
using DefectProgram = bool (*)(bool meets_defect);

/// Also adds the test KokkosDefects/`backend`.`name`, for the program in `file`.
void add_defect_program(const char* name, const char* file, const char* backend,
                        DefectProgram program);

/// Throws std::logic_error if the defect has no program.
DefectProgram defect_program(std::string_view id, std::string_view backend);

template <template <class> class Program, std::size_t Rank = 0>
bool add_on_every_backend(const char* name, const char* file) {
  using Exec = std::tuple_element_t<Rank, suite::BackendList>;
  if constexpr (!std::is_void_v<Exec>) {
    add_defect_program(name, file, Exec::name(), Program<Exec>::run);
    add_on_every_backend<Program, Rank + 1>(name, file);
  }
  return true;
}

}  // namespace assay::test
