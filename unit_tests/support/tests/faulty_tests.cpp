// The test program's own code around tests that go wrong on purpose, for faults_test.sh.

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

#include "support/driver/run.hpp"
#include "support/property/check.hpp"

namespace assay::test {
namespace {

std::string_view setting(const char* name, const char* otherwise) {
  return std::getenv(name) != nullptr ? std::getenv(name) : otherwise;
}

[[noreturn]] void abort_with(std::string_view message) {
  std::cerr << message << '\n';
  std::abort();
}

/// Stands for the program of every defect, and does what PROGRAM says.
bool run_made_up_program(std::string_view /*id*/, bool meets_defect) {
  const std::string_view behaviour = setting("PROGRAM", "wrong");
  if (behaviour == "sick" || (behaviour == "crashes" && meets_defect)) std::raise(SIGKILL);
  if (behaviour == "refuses" && meets_defect) abort_with("MDRange tile dims exceed maximum");
  std::cout << "It says what it found.\n";
  return !meets_defect || behaviour == "right";
}

Target made_up_target() {
  Target target{"Threads", std::stoi(std::string(setting("VERSION", "40301")))};
  target.run_program = run_made_up_program;
  return target;
}

void check_made_up(void (*property)(Case&)) { check_property(property, made_up_target(), 100); }

Index draw_size(Case& c) { return c.between("size", 0, 100, {0, 1, 50, 100}); }

TEST(KokkosRangeFault, PassesFirst) {
  check_made_up([](Case& c) { c.expect(draw_size(c) <= 100, "too large"); });
}

TEST(KokkosRangeFault, Fails) {
  check_made_up([](Case& c) { c.expect(draw_size(c) < 42, "a <wrong> result"); });
}

TEST(KokkosTeamFault, Crashes) {
  check_made_up([](Case& c) { draw_size(c) == 50 ? std::raise(SIGKILL) : 0; });
}

TEST(KokkosTeamFault, FailsIfACrashWouldLeaveACore) {
  rlimit core{};
  ASSERT_EQ(getrlimit(RLIMIT_CORE, &core), 0);
  EXPECT_EQ(core.rlim_cur, 0U);
}

TEST(KokkosTeamFault, ExitsWithZero) { std::_Exit(0); }

TEST(KokkosTeamFault, Hangs) { pause(); }

TEST(KokkosTeamFault, StopsTheRun) {
  kill(getppid(), SIGTERM);
  pause();
}

TEST(KokkosViewFault, MeetsAKnownDefect) {
  check_made_up([](Case& c) {
    const Index size = draw_size(c);
    c.known_defect("min-max-of-infinities", size >= 50);
    c.expect(size < 50, "wrong");
  });
}

TEST(KokkosViewFault, CrashesInAKnownDefect) {
  check_made_up([](Case& c) {
    const Index size = draw_size(c);
    c.known_defect("threads-dynamic-teams", size >= 50);
    if (size >= 50) std::raise(SIGKILL);
  });
}

TEST(KokkosViewFault, CrashesInADefectThatOnlyGivesWrongResults) {
  check_made_up([](Case& c) {
    c.known_defect("min-max-of-infinities", true);
    std::raise(SIGKILL);
  });
}

TEST(KokkosViewFault, IsRefusedAndFailsElsewhere) {
  check_made_up([](Case& c) {
    const Index size = draw_size(c);
    const bool is_edge = size == 0 || size == 1 || size == 50 || size == 100;
    c.may_be_refused("tiles beyond a block", is_edge);
    if (is_edge) abort_with(setting("LAST_WORDS", "MDRange tile dims exceed maximum"));
    c.expect(size < 60, "wrong");
  });
}

TEST(KokkosDefectsFault, RunsAProgram) { check_defect("min-max-of-infinities", made_up_target()); }

TEST(KokkosMathFault, PassesLast) {
  check_made_up([](Case& c) { c.expect(draw_size(c) >= 0, "negative"); });
}

}  // namespace
}  // namespace assay::test

int main(int argc, char** argv) {
  return assay::test::run_program(argc, argv, [](int& count, char** /*words*/) {
    if (std::getenv("CRASH_AT_START") != nullptr) std::raise(SIGKILL);
    count = 1;  // As if Kokkos had taken its flags.
    return assay::test::StartedKokkos{nullptr,
                                      {{"kokkos_version", "4.3.1"}, {"backend", "Threads"}}};
  });
}
