#include "harness/output/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "assay/testing/host_cpu.hpp"
#include "harness/classic_locale.hpp"

namespace assay::bench {
namespace {

/// Without a stream of its own, the context is a part of the text.
std::string written_by(benchmark::BenchmarkReporter&& writer, const Runs& runs,
                       std::ostream* context_stream = nullptr) {
  const ClassicLocale classic;
  std::ostringstream text;
  writer.SetOutputStream(&text);
  writer.SetErrorStream(context_stream != nullptr ? context_stream : &text);
  benchmark::BenchmarkReporter::Context context;
  // Google Benchmark has no other way to be told the host's name. The object is not constant.
  const_cast<benchmark::SystemInfo&>(context.sys_info).name = suite::host_name();
  context.name_field_width = 0;
  for (const Run& run : runs) {
    context.name_field_width = std::max(context.name_field_width, run.benchmark_name().size());
  }
  writer.ReportContext(context);
  writer.ReportRuns(runs);
  writer.Finalize();
  return text.str();
}

/// Google Benchmark escapes only the control characters that have a letter, such as \t.
std::string with_control_characters_escaped(const std::string& text) {
  std::string json;
  for (const char letter : text) {
    const unsigned code = static_cast<unsigned char>(letter);
    if (code < ' ' && letter != '\n') {
      json += fmt::format("\\u{:04x}", code);
    } else {
      json += letter;
    }
  }
  return json;
}

}  // namespace

std::string as_json(const Runs& runs) {
  return with_control_characters_escaped(written_by(benchmark::JSONReporter(), runs));
}

std::string as_json_entry(const Run& run) {
  const ClassicLocale classic;
  std::ostringstream text;
  benchmark::JSONReporter writer;
  writer.SetOutputStream(&text);
  writer.ReportRuns({run});
  return with_control_characters_escaped(text.str());
}

// Google Benchmark calls this writer deprecated, but offers the format.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
std::string as_csv(const Runs& runs, std::ostream* context) {
  return written_by(benchmark::CSVReporter(), runs, context);
}
#pragma GCC diagnostic pop

std::string as_table(const Runs& runs, bool counters_in_columns) {
  using Console = benchmark::ConsoleReporter;
  return written_by(Console(counters_in_columns ? Console::OO_Tabular : Console::OO_None), runs);
}

}  // namespace assay::bench
