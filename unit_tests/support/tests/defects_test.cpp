// What a known defect excuses, with made-up programs in the place of the defects' own.

#include <gmock/gmock.h>

#include "support/property/examine.hpp"
#include "support/property/known_defects.hpp"
#include "support/property/search.hpp"

namespace assay::test {
namespace {

using Program = bool (*)(std::string_view id, bool meets_defect);

bool has_every_defect(std::string_view /*id*/, bool meets_defect) { return !meets_defect; }
bool has_no_defect(std::string_view /*id*/, bool /*meets_defect*/) { return true; }
bool is_always_wrong(std::string_view /*id*/, bool /*meets_defect*/) { return false; }

/// Of CUDA, and fixed in 5.0.
constexpr const char* small_blocks = "reduce-in-blocks-below-a-warp";

Target kokkos_with(Program program, const char* backend = "Cuda", int version = 40701) {
  Target target{backend, version};
  target.run_program = program;
  return target;
}

Standing standing_of(std::string_view id, const Target& target) {
  return examine(id, target, SearchSettings()).standing();
}

/// Searches a property that is wrong from `first_wrong` on, and pins 8 and 9.
Findings search_pinned(Index first_wrong, const Target& target) {
  const auto property = [=](Case& c) {
    const Index size = c.one_of("size", {9, 8, 7, 6});
    c.known_defect(small_blocks, size >= 8);
    c.expect(size < first_wrong, "wrong");
  };
  return search(property, target, 10, SearchSettings(), "Suite/Cuda.Test");
}

TEST(KnownDefects, CoverOnlyTheirOwnInputs) {
  const Target target = kokkos_with(has_every_defect);
  const Findings within = search_pinned(9, target);
  EXPECT_FALSE(within.failure);
  EXPECT_EQ(within.defects.at(small_blocks).failed_cases, 1);
  EXPECT_EQ(within.defects.at(small_blocks).pinned_cases, 2);
  EXPECT_TRUE(search_pinned(10, target).defects.empty());
  EXPECT_EQ(case_text(search_pinned(7, target).failure.value().arguments), "size=7");
}

TEST(KnownDefects, AreDecidedByTheirProgramsAndNotByTheTable) {
  EXPECT_TRUE(search_pinned(8, kokkos_with(has_no_defect)).failure);
  EXPECT_EQ(standing_of(small_blocks, kokkos_with(has_no_defect)), Standing::not_shown);
  EXPECT_EQ(standing_of(small_blocks, kokkos_with(has_no_defect, "HIP")), Standing::absent);
  EXPECT_EQ(standing_of(small_blocks, kokkos_with(has_every_defect)), Standing::expected);
  for (const Target& unlisted : {kokkos_with(has_every_defect, "Cuda", 50002),
                                 kokkos_with(has_every_defect, "HIP", 50202)}) {
    EXPECT_FALSE(search_pinned(8, unlisted).failure);
    EXPECT_EQ(standing_of(small_blocks, unlisted), Standing::unexpected);
  }
}

TEST(KnownDefects, AreRegressionsWhereTheirProgramsHaveBeenSeenRight) {
  for (const Target& target :
       {kokkos_with(has_every_defect, "Cuda", 50202), kokkos_with(has_every_defect, "Cuda", 50299),
        kokkos_with(has_every_defect, "OpenMP", 40500)}) {
    EXPECT_THAT(search_pinned(10, target).failure.value().message,
                testing::HasSubstr("regression"));
  }
  EXPECT_EQ(standing_of("min-max-of-infinities", kokkos_with(has_every_defect, "HIP", 50300)),
            Standing::regression);
  // It came after a release that was right, which the table knows, if not exactly when.
  EXPECT_EQ(
      standing_of("mdrange-outer-tile-above-64", kokkos_with(has_every_defect, "Cuda", 50099)),
      Standing::unexpected);
}

TEST(KnownDefects, DoNotExcuseASickNode) {
  EXPECT_THAT(search_pinned(10, kokkos_with(is_always_wrong)).failure.value().message,
              testing::HasSubstr("for an input outside that defect"));

  static int runs = 0;
  static int wrong_run = 0;
  const Target flaky = kokkos_with([](std::string_view, bool) { return ++runs != wrong_run; });
  for (wrong_run = 1; wrong_run <= 2; ++wrong_run) {
    runs = 0;
    EXPECT_EQ(standing_of(small_blocks, flaky), Standing::unsound) << wrong_run;
  }
  runs = 0;
  const Target stays_sick = kokkos_with([](std::string_view, bool) { return ++runs == 1; });
  EXPECT_EQ(standing_of(small_blocks, stays_sick), Standing::unsound);
}

TEST(KnownDefects, DoNotExcuseAnotherDefectsRegression) {
  const auto property = [](Case& c) {
    c.known_defect("empty-scan-leaves-its-total", true);
    c.known_defect(small_blocks, true);
  };
  EXPECT_TRUE(search(property, kokkos_with(has_every_defect, "Cuda", 50202), 1, {}, "").failure);
}

TEST(KnownDefects, ExcuseAnExceptionOnlyIfTheyMayCrash) {
  const auto fails = [](const char* id) {
    const auto property = [=](Case& c) {
      c.known_defect(id, true);
      throw std::runtime_error("cudaErrorIllegalAddress");
    };
    return search(property, kokkos_with(has_every_defect), 1, {}, "").failure.has_value();
  };
  EXPECT_FALSE(fails(small_blocks));
  EXPECT_TRUE(fails("empty-scan-leaves-its-total"));
}

TEST(KnownDefects, AreFixedByARefusal) {
  const Target refusing = kokkos_with([](std::string_view, bool meets_defect) {
    if (meets_defect) throw std::runtime_error("could not find a valid execution configuration.");
    return true;
  });
  EXPECT_EQ(standing_of(small_blocks, refusing), Standing::not_shown);
}

TEST(KnownDefects, MustBeInTheTableOnce) {
  for (const KnownDefect& defect : known_defects()) EXPECT_EQ(&known_defect(defect.id), &defect);
  const auto property = [](Case& c) { c.known_defect("made-up", false); };
  EXPECT_TRUE(search(property, kokkos_with(has_no_defect), 1, {}, "").failure);
}

}  // namespace
}  // namespace assay::test
