#include "kokkos/support/defect_programs.hpp"

#include <algorithm>
#include <map>

#include "kokkos/support/other_library/calls.hpp"
#include "kokkos/support/property.hpp"
#include "support/property/known_defects.hpp"

namespace assay::test {
namespace {

/// By the defect's id and the backend.
std::map<std::pair<std::string, std::string>, DefectProgram>& defect_programs() {
  static std::map<std::pair<std::string, std::string>, DefectProgram> programs;
  return programs;
}

class DefectTest : public testing::Test {
 public:
  DefectTest(std::string id, const char* backend) : id_(std::move(id)), backend_(backend) {}

  void TestBody() override { check_defect(id_, target_named(backend_)); }

 private:
  std::string id_;
  const char* backend_;
};

template <class Exec>
struct InTheOtherLibrary {
  static bool run(bool meets_defect) { return other_library_for<Exec>().is_right(meets_defect); }
};

const bool has_added_the_other_library =
    add_on_every_backend<InTheOtherLibrary>("hidden_symbols_see_one_thread", __FILE__);

TEST(DefectPrograms, AreOneForEachKnownDefect) {
  const std::string backend = suite::Backend::name();
  std::vector<std::string> with_program, in_table;
  for (const auto& [key, program] : defect_programs()) {
    if (key.second == backend) with_program.push_back(key.first);
  }
  for (const KnownDefect& defect : known_defects()) in_table.emplace_back(defect.id);
  EXPECT_THAT(with_program, testing::UnorderedElementsAreArray(in_table));
}

}  // namespace

void add_defect_program(const char* name, const char* file, const char* backend,
                        DefectProgram program) {
  std::string id = name;
  std::ranges::replace(id, '_', '-');
  defect_programs()[{id, backend}] = program;
  const std::string suite = std::string("KokkosDefects/") + backend;
  testing::RegisterTest(suite.c_str(), name, nullptr, nullptr, file, 1,
                        [id, backend] { return new DefectTest(id, backend); });
}

DefectProgram defect_program(std::string_view id, std::string_view backend) {
  const auto found = defect_programs().find({std::string(id), std::string(backend)});
  if (found != defect_programs().end()) return found->second;
  throw std::logic_error("kokkos/defects has no program for '" + std::string(id) + "'.");
}

}  // namespace assay::test
