#include <CLI/CLI.hpp>
#include <exception>
#include <iostream>

#include "assay/format/exit_status.hpp"
#include "commands/commands.hpp"
#include "render/escape.hpp"

namespace {

using namespace assay::report;
using assay::format::exit_usage;

constexpr const char* examples = R"(Examples:
  assay_report show result.json --html result.html
  assay_report compare baseline.json result.json --tolerance 3 --tolerance 'atomic/*=15'
  assay_report fleet results/ --html fleet.html --junit fleet.xml

)";

void add_tolerance_option(CLI::App& command, Request& request) {
  command
      .add_option("--tolerance", request.tolerances,
                  "How much slower a row may be (default 5). May be repeated: the last PATTERN "
                  "that matches a row's name counts, with * for any text.")
      ->type_name("[PATTERN=]PERCENT")
      ->allow_extra_args(false);
}

void add_output_options(CLI::App& command, Request& request) {
  command.add_option("--html", request.html, "Also write one self-contained page, with charts")
      ->type_name("FILE");
  command.add_option("--markdown", request.markdown, "Also write Markdown, for a CI's summary")
      ->type_name("FILE");
  command.add_option("--junit", request.junit, "Also write JUnit XML, for a CI's test tab")
      ->type_name("FILE");
}

int run(int argc, char** argv) {
  CLI::App app("Judges the results of assay_perf_tests, or of any Google Benchmark program.",
               "assay_report");
  app.set_version_flag("--version", "assay_report " ASSAY_VERSION);
  app.footer(std::string(examples) + assay::format::exit_status_help);
  app.require_subcommand(0, 1);

  Request request;
  std::string baseline;
  std::string result;
  CLI::App* show = app.add_subcommand("show", "The verdict on one run");
  CLI::App* compare = app.add_subcommand("compare", "What is wrong or slower than in a baseline");
  CLI::App* fleet = app.add_subcommand("fleet", "Which nodes differ from the rest of their kind");
  compare->add_option("BASELINE", baseline, "The earlier run's JSON")->type_name("")->required();
  for (CLI::App* command : {show, compare}) {
    command->add_option("RESULT", result, "The run's JSON")->type_name("")->required();
  }
  fleet->add_option("DIR_OR_FILES", request.inputs, "Result files, or folders of *.json")
      ->type_name("")
      ->required();
  for (CLI::App* command : {compare, fleet}) add_tolerance_option(*command, request);
  for (CLI::App* command : {show, compare, fleet}) add_output_options(*command, request);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    return app.exit(help_or_version);
  }
  if (fleet->parsed()) return run_fleet(request, std::cout);
  request.inputs = compare->parsed() ? std::vector{baseline, result} : std::vector{result};
  if (compare->parsed()) return run_compare(request, std::cout);
  if (show->parsed()) return run_show(request, std::cout);
  std::cerr << app.help();
  return exit_usage;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const CLI::ParseError& error) {
    std::cerr << "assay_report: " << printable(error.what()) << "; see --help\n";
  } catch (const std::exception& error) {
    std::cerr << "assay_report: " << printable(error.what()) << '\n';
  }
  return exit_usage;
}
