#include "support/driver/options.hpp"

#include <CLI/CLI.hpp>

#include "assay/format/exit_status.hpp"

namespace assay::test {

std::string help_text() {
  return std::string(
             R"(Checks that Kokkos and Assay's library give right results on every backend that is on.
Usage: assay_unit_tests [--version] [flags] [GoogleTest's flags] [Kokkos's flags]

Flags:
  --assay_seed=N           the seed of the search for failing inputs (default 1)
  --assay_draws=N          the random cases for each property, after its edges (default 100)
  --assay_strict           a known defect of this Kokkos fails
  --assay_out_dir=DIR      write this rank's results to DIR/<host>-<rank>.tests.json
  --assay_case=A=1,B=2     run only this case of a property; a failure prints the whole command
  --assay_timeout=SECONDS  how long a case or a test may take before it counts as hung
                           (default 60 for a case of a property, 300 for any other test)
  --assay_in_process       run the tests in this process, for a debugger; a crash ends the run
  --assay_list_defects     print the table of known defects

Examples:
  assay_unit_tests --gtest_list_tests
  assay_unit_tests --gtest_filter='KokkosMDRange*/Cuda.*' --assay_seed=7 --assay_draws=10000
  assay_unit_tests --gtest_filter='Kokkos*' --kokkos-device-id=1 --gtest_output=xml:node.xml

--gtest_help and --kokkos-help list their flags.

)") + format::exit_status_help;
}

Options parse_options(int argc, char** argv) {
  Options options;
  std::optional<std::string> only_case;
  std::int64_t seed = 1;
  const auto not_empty = [](const std::string& text) { return text.empty() ? "it is empty" : ""; };
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  app.option_defaults()->take_last();
  app.add_option("--assay_seed", seed)->check(CLI::Range(std::int64_t{0}, INT64_MAX - 1));
  app.add_option("--assay_draws", options.search.draws)->check(CLI::Range(0, 1'000'000'000));
  app.add_flag("--assay_strict", options.search.strict);
  app.add_option("--assay_out_dir", options.out_dir)->check(not_empty);
  app.add_option("--assay_case", only_case);
  app.add_option("--assay_timeout", options.timeout_seconds)->check(CLI::Range(0.1, 1e7));
  app.add_flag("--assay_in_process", options.in_process);
  app.add_flag("--assay_list_defects", options.list_defects);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    throw format::UsageError(error.what());
  }
  options.search.seed = seed;
  if (only_case) options.search.only_case = parse_case(*only_case);
  options.others = app.remaining();
  options.others.insert(options.others.begin(), argv[0]);

  // The replay command is for a shell.
  options.search.program.clear();
  for (const char letter : std::string_view(argv[0])) {
    const bool is_plain = std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
                          std::string_view("/._-").find(letter) != std::string_view::npos;
    options.search.program += is_plain ? std::string{letter} : std::string{'\\', letter};
  }
  return options;
}

}  // namespace assay::test
