# Makes the stand-alone programs of defects/ parts of the test binary.

# Sets `out` to `count` generated files, among which the programs are shared out. Each program is
# included in a namespace of its own, where its main() is a function like any other. Its headers are
# included beforehand, so that they stay outside.
function(assay_wrap_defect_programs count out)
  file(GLOB programs CONFIGURE_DEPENDS defects/*.cpp)
  list(FILTER programs EXCLUDE REGEX "/hidden_symbols_[^/]*$") # support/other_library has that one.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${programs})
  list(LENGTH programs total)
  set(position 0)
  foreach(program IN LISTS programs)
    math(EXPR part "${position} * ${count} / ${total} + 1")
    math(EXPR position "${position} + 1")
    cmake_path(GET program STEM name)
    file(STRINGS "${program}" includes REGEX "^#include <")
    list(JOIN includes "\n" includes)
    string(APPEND text_${part} "
${includes}
namespace program_${name} {
#include \"${program}\" // NOLINT(bugprone-suspicious-include)
template <class Exec>
struct Program {
  static bool run(bool meets_defect) { return is_right<Exec>(meets_defect); }
};
const bool is_added = assay::test::add_on_every_backend<Program>(\"${name}\", \"${program}\");
}
")
  endforeach()

  set(files "")
  foreach(part RANGE 1 ${count})
    set(file "${CMAKE_CURRENT_BINARY_DIR}/Defects/programs_${part}.cpp")
    file(GENERATE OUTPUT "${file}"
         CONTENT "#include \"kokkos/support/defect_programs.hpp\"\n${text_${part}}")
    list(APPEND files "${file}")
  endforeach()
  set(${out} "${files}" PARENT_SCOPE)
endfunction()
