// How Kokkos starts and ends. A process can do that only once, so each check has one of its own: a
// death test of no backend starts the program anew, without Kokkos.

#include <gmock/gmock.h>
#include <Kokkos_Core.hpp>

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "assay/testing/gpu.hpp"

namespace assay::test::startup {
namespace {

constexpr const char* device_variable = "ASSAY_STARTUP_DEVICE";

class KokkosStartup : public testing::Test {
 protected:
  /// This runs in both processes. The new one takes the same GPU, and none of the user's settings.
  void SetUp() override {
    if (Kokkos::is_initialized()) {
      if (!suite::admits_another_process(Kokkos::DefaultExecutionSpace()))
        GTEST_SKIP() << "The GPU is in exclusive-process mode, and this needs a second process.";
      if (Kokkos::device_id() >= 0)
        setenv(device_variable, std::to_string(Kokkos::device_id()).c_str(), 1);
      return;
    }
    for (const char* name :
         {"KOKKOS_NUM_THREADS", "KOKKOS_VISIBLE_DEVICES", "KOKKOS_MAP_DEVICE_ID_BY",
          "KOKKOS_PRINT_CONFIGURATION", "KOKKOS_DISABLE_WARNINGS"})
      unsetenv(name);
    if (const char* const device = std::getenv(device_variable))
      setenv("KOKKOS_DEVICE_ID", device, 1);
    dup2(STDERR_FILENO, STDOUT_FILENO);  // A death test reads only the former.
  }
};

void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "It does not hold that %s.\n", what);
  std::_Exit(1);
}

[[noreturn]] void pass() {
  std::cout.flush();
  std::fflush(nullptr);
  std::_Exit(0);
}

/// The Serial backend has one thread, whatever is asked for.
void require_threads(int asked) {
  const bool is_serial = std::string_view(Kokkos::DefaultHostExecutionSpace::name()) == "Serial";
  require(Kokkos::num_threads() == (is_serial ? 1 : asked),
          "it has the threads that were asked for");
  require(Kokkos::DefaultHostExecutionSpace().concurrency() == Kokkos::num_threads(),
          "num_threads() is the host's concurrency");
}

struct CountOne {
  KOKKOS_FUNCTION void operator()(int /*i*/, int& count) const { ++count; }
};

void require_a_kernel_to_run() {
  int count = 0;
  Kokkos::parallel_reduce("assay::test::count", 100, CountOne(), count);
  require(count == 100, "a kernel runs");
}

void live_once() {
  require(!Kokkos::is_initialized() && !Kokkos::is_finalized(), "it is neither started nor ended");
  const int devices = Kokkos::num_devices();
  std::string order;
  {
    const Kokkos::ScopeGuard guard(Kokkos::InitializationSettings().set_num_threads(3));
    require(Kokkos::is_initialized() && !Kokkos::is_finalized(), "it is started");
    require_threads(3);
    const char* const device = std::getenv(device_variable);
    require(Kokkos::device_id() == (device != nullptr ? std::stoi(device) : -1),
            "it has the device that was asked for");
    require(device != nullptr ? devices > Kokkos::device_id() : devices == -1,
            "num_devices() counts the devices");
    for (const char name : {'a', 'b', 'c'}) {
      Kokkos::push_finalize_hook([&order, name] {
        require_a_kernel_to_run();
        order += name;
      });
    }
    require(order.empty(), "the hooks wait for the end");
  }
  require(order == "cba", "each hook runs once, the last one first");
  require(!Kokkos::is_initialized() && Kokkos::is_finalized(), "it is ended");
  require(Kokkos::num_devices() == devices, "num_devices() stays the same");
  pass();
}

TEST_F(KokkosStartup, StartsWithItsSettingsAndEndsWithItsHooks) {
  EXPECT_EXIT(live_once(), testing::ExitedWithCode(0), "");
}

/// Returns the words that Kokkos has left.
std::vector<std::string> start_with(std::vector<std::string> words) {
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  auto argc = static_cast<int>(words.size());
  Kokkos::initialize(argc, argv.data());
  require(argv[argc] == nullptr, "argv still ends with a null pointer");
  return {argv.begin(), argv.begin() + argc};
}

void take_flags() {
  setenv("KOKKOS_NUM_THREADS", "1", 1);
  const auto left =
      start_with({"program", "--kokkos-num-threads=2", "mine", "--kokkos-num-threads=3",
                  "--kokkos-disable-warnings=YES", "--also=mine", "--kokkos-print-configuration"});
  require(left == std::vector<std::string>{"program", "mine", "--also=mine"},
          "it takes its own flags, and only those");
  require_threads(3);
  require(!Kokkos::show_warnings(), "its warnings are off");
  Kokkos::finalize();
  pass();
}

TEST_F(KokkosStartup, TakesItsFlagsAndTheLastOfTwoWins) {
  EXPECT_EXIT(take_flags(), testing::ExitedWithCode(0), "Kokkos Version");
}

void take_variables() {
  setenv("KOKKOS_NUM_THREADS", "3", 1);
  setenv("KOKKOS_DISABLE_WARNINGS", "false", 1);
  Kokkos::initialize();
  require_threads(3);
  require(Kokkos::show_warnings(), "its warnings are on");
  Kokkos::finalize();
  pass();
}

TEST_F(KokkosStartup, TakesItsVariables) {
  EXPECT_EXIT(take_variables(), testing::ExitedWithCode(0), "");
}

TEST_F(KokkosStartup, SettingsHoldOnlyWhatWasSet) {
  Kokkos::InitializationSettings settings;
  EXPECT_FALSE(settings.has_num_threads() || settings.has_device_id() ||
               settings.has_map_device_id_by() || settings.has_disable_warnings() ||
               settings.has_print_configuration() || settings.has_tune_internals() ||
               settings.has_tools_libs() || settings.has_tools_help() || settings.has_tools_args());
  settings.set_num_threads(5).set_num_threads(6).set_device_id(0).set_map_device_id_by("random");
  settings.set_disable_warnings(false).set_print_configuration(true).set_tune_internals(false);
  settings.set_tools_libs("a.so").set_tools_help(true).set_tools_args("-x y");
  ASSERT_TRUE(settings.has_num_threads() && settings.has_device_id() &&
              settings.has_map_device_id_by() && settings.has_disable_warnings() &&
              settings.has_print_configuration() && settings.has_tune_internals() &&
              settings.has_tools_libs() && settings.has_tools_help() && settings.has_tools_args());
  EXPECT_EQ(std::tuple(settings.get_num_threads(), settings.get_device_id(),
                       settings.get_map_device_id_by()),
            std::tuple(6, 0, "random"));
  EXPECT_EQ(std::tuple(settings.get_disable_warnings(), settings.get_print_configuration(),
                       settings.get_tune_internals()),
            std::tuple(false, true, false));
  EXPECT_EQ(
      std::tuple(settings.get_tools_libs(), settings.get_tools_help(), settings.get_tools_args()),
      std::tuple("a.so", true, "-x y"));
}

void end_with_a_hook_that_throws() {
  Kokkos::initialize();
  std::set_terminate([] { std::_Exit(42); });
  Kokkos::push_finalize_hook([] { throw std::runtime_error("from a hook"); });
  try {
    Kokkos::finalize();
  } catch (const std::exception&) {
    require(false, "the exception stays in finalize()");
  }
  pass();
}

TEST_F(KokkosStartup, AHookThatThrowsTerminates) {
  EXPECT_EXIT(end_with_a_hook_that_throws(), testing::ExitedWithCode(42), "");
}

struct Print {
  KOKKOS_FUNCTION void operator()(int i) const {
    Kokkos::printf("%d and %.1f from a kernel\n", i + 7, 0.5);
  }
};

void print_and_abort() {
  Kokkos::initialize();
  Kokkos::parallel_for("assay::test::print", 1, Print());
  Kokkos::fence();
  std::fflush(nullptr);
  Kokkos::abort("the reason for the end");
}

TEST_F(KokkosStartup, PrintsFromAKernelAndAbortsWithItsMessage) {
  EXPECT_DEATH(print_and_abort(), testing::AllOf(testing::HasSubstr("7 and 0.5 from a kernel"),
                                                 testing::HasSubstr("the reason for the end")));
}

/// Ends with status 0 if the assertion lets it go on.
void assert_a_falsehood() {
  [[maybe_unused]] const int legs = 3;
  KOKKOS_ASSERT(legs == 4);
  pass();
}

TEST_F(KokkosStartup, AnAssertionAbortsWithItsTextUnlessItIsOff) {
#if defined(NDEBUG) && !defined(KOKKOS_ENABLE_DEBUG)
  EXPECT_EXIT(assert_a_falsehood(), testing::ExitedWithCode(0), "");
#else
  EXPECT_DEATH(assert_a_falsehood(), "legs == 4");
#endif
}

}  // namespace
}  // namespace assay::test::startup
