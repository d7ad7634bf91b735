#include <CLI/CLI.hpp>
#include <csignal>
#include <exception>
#include <functional>
#include <iostream>

#include "assay/format/escape.hpp"
#include "assay/format/exit_status.hpp"
#include "commands/commands.hpp"
#include "commands/report_files.hpp"
#include "generated/assay_version.hpp"

namespace {

using namespace assay::report;
using assay::format::exit_usage;

constexpr const char* examples = R"(Examples:
  assay_report show result.json --require 'stream/triad/*/double/*=85%' --html result.html
  assay_report compare baseline.json result.json --tolerance 3 --tolerance 'atomic/*=15'
  assay_report fleet results/ --expect hosts.txt --html fleet.html --failed-hosts drain.txt
  assay_report history nightly/ --html history.html

)";

void add_repeatable(CLI::App& command, const char* name, std::vector<std::string>& values,
                    const char* form, const char* help) {
  command.add_option(name, values, help)->type_name(form)->allow_extra_args(false);
}

/// The path is stored at once, so that a mistake later in the command still reaches the file.
CLI::Option* add_file(CLI::App& command, const char* name, std::string& path, const char* help) {
  return command.add_option(name, path, help)->type_name("FILE")->trigger_on_parse();
}

/// A variable that was left unset in a script must not switch a check off. Each path is stored at
/// once, so that the report of a later mistake spares the file.
void add_input_file(CLI::App& command, const char* name,
                    const std::function<void(const std::string&)>& store, const char* help) {
  command.add_option_function(name, store, help)
      ->type_name("FILE")
      ->trigger_on_parse()
      ->check(
          [](const std::string& path) { return path.empty() ? "the file's name is empty" : ""; });
}

void add_criteria_options(CLI::App& command, Request& request) {
  add_repeatable(command, "--require", request.requirements, "PATTERN=LIMIT",
                 "A floor for the rows whose names match: a share of the peak, as in 85%, or a "
                 "rate, as in 2500GB/s. May be repeated.");
  add_input_file(
      command, "--settings", [&](const std::string& path) { request.settings.push_back(path); },
      "Read a --require or --tolerance from each line. May be repeated.");
  add_repeatable(command, "--only", request.only, "PATTERN",
                 "Leave out the rows whose names don't match. May be repeated.");
  command.add_flag("--strict", request.strict,
                   "What could not be told fails: status 3 in the place of 4");
}

void add_output_options(CLI::App& command, Request& request) {
  add_file(command, "--html", request.html, "Also write one self-contained page, with charts");
  add_file(command, "--markdown", request.markdown, "Also write Markdown, for a CI's summary");
  add_file(command, "--junit", request.junit, "Also write JUnit XML, for a CI's test tab");
  add_file(command, "--csv", request.csv, "Also write every row of every node, with its verdict");
  add_file(command, "--prometheus", request.prometheus, "Also write the same as metrics");
  add_file(command, "--failed-hosts", request.failed_hosts,
           "Also write the hosts that there is evidence against, one a line");
  add_file(command, "--rerun-hosts", request.rerun_hosts,
           "Also write the hosts to run again, one a line");
}

int run(int argc, char** argv, Request& request) {
  CLI::App app(
      "Judges the results of Assay's tests and benchmarks, or of any Google Benchmark program.",
      "assay_report");
  app.set_version_flag("--version", "assay_report " ASSAY_VERSION);
  // As CLI11's footer, its lines would be filled anew.
  const std::string after_help = std::string(examples) + assay::format::exit_status_help + "\n";
  app.require_subcommand(0, 1);

  CLI::App* show = app.add_subcommand("show", "The verdict on one node's benchmarks and tests");
  CLI::App* compare = app.add_subcommand("compare", "What is wrong or slower than in a baseline");
  CLI::App* fleet = app.add_subcommand("fleet", "Which nodes are wrong, slow or missing");
  CLI::App* history = app.add_subcommand("history", "When each node's rates stepped or crept");
  std::string result;
  compare
      ->add_option("BASELINE", request.baseline,
                   "The earlier result, or a folder with its tests too")
      ->type_name("")
      ->required();
  compare->add_option("RESULT", result, "The result, or a folder with its tests too")
      ->type_name("")
      ->required();
  for (CLI::App* command : {show, fleet, history}) {
    command
        ->add_option(command == show ? "RESULT" : "DIR_OR_FILES", request.inputs,
                     "Result files, or folders of *.json")
        ->type_name("")
        ->required();
  }
  const auto store_baseline = [&](const std::string& path) {
    if (!request.baseline.empty()) throw CLI::ValidationError("--baseline", "give only one");
    request.baseline = path;
  };
  add_input_file(*fleet, "--baseline", store_baseline, "Also hold each node against this result");
  add_repeatable(*fleet, "--expect", request.expect, "N|HOSTS|FILE",
                 "The number of ranks, or the hosts, that must have left a result");
  for (CLI::App* command : {compare, fleet, history}) {
    add_repeatable(*command, "--tolerance", request.tolerances, "[PATTERN=]PERCENT",
                   "How much slower a row may be (default 5). May be repeated: the last PATTERN "
                   "that matches a row's name counts, with * for any text.");
  }
  for (CLI::App* command : {show, compare, fleet, history}) {
    add_criteria_options(*command, request);
    add_output_options(*command, request);
    if (command == fleet) continue;
    command->add_flag("--ctest-measurements", request.ctest_measurements,
                      "Also print each rate as a CTest measurement, for CDash");
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    std::cout << app.help() << after_help;
    return assay::format::exit_ok;
  } catch (const CLI::Success& version) {
    return app.exit(version);
  }
  if (compare->parsed()) {
    request.inputs = {result};
    return run_compare(request, std::cout);
  }
  if (show->parsed()) return run_show(request, std::cout);
  if (fleet->parsed()) return run_fleet(request, std::cout);
  if (history->parsed()) return run_history(request, std::cout);
  std::cerr << app.help() << after_help;
  return exit_usage;
}

}  // namespace

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A write beyond `ulimit -f` then fails, as on a full disk.
  Request request;
  std::string message;
  try {
    return run(argc, argv, request);
  } catch (const CLI::ParseError& error) {
    message = std::string(error.what()) + "; see --help";
  } catch (const std::bad_alloc&) {
    message = "out of memory; raise a limit such as `ulimit -v`";
  } catch (const std::exception& error) {
    message = error.what();
  }
  std::cerr << "assay_report: " << assay::format::printable(message) << '\n';
  write_error_reports(request, message);
  return exit_usage;
}
