#include "harness/outputs.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>

#include "assay/format/keys.hpp"
#include "assay/testing/launcher.hpp"

namespace assay::bench {
namespace {

/// Google Benchmark would exit with 1, which means a wrong result.
void require_writable(const std::string& file) {
  if (!file.empty() && !std::ofstream(file, std::ios::app)) {
    throw UsageError(
        fmt::format("cannot write --benchmark_out={}: {}", file, std::strerror(errno)));
  }
}

}  // namespace

Outputs::Outputs(const Options& options, std::size_t rows, const Faults& faults)
    : display_format_(options.benchmark_flag("format")),
      benchmark_out_(options.benchmark_flag("out").value_or("")),
      writes_json_(!benchmark_out_.empty() &&
                   options.benchmark_flag("out_format").value_or("json") == "json"),
      progress_(rows, faults),
      display_(display_format_ ? *benchmark::CreateDefaultDisplayReporter() : progress_, faults),
      json_file_(json_writer_, faults) {
  if (!options.out_dir.empty()) rank_file_.emplace(options.out_dir, suite::host_and_rank());
  require_writable(benchmark_out_);
}

std::ostream& Outputs::stream_for_people() const {
  return display_format_.value_or("console") == "console" ? std::cout : std::cerr;
}

void Outputs::save(bool run_is_complete) {
  std::call_once(saved_, [&] {
    if (!run_is_complete) benchmark::AddCustomContext(format::key::incomplete, "true");
    if (rank_file_) {
      const auto path = rank_file_->write(json());
      std::cerr << (run_is_complete ? "Results: " : "Stopped; the finished rows are in ")
                << path.string() << '\n';
    }
    if (writes_json_ && !run_is_complete && std::filesystem::is_regular_file(benchmark_out_)) {
      // Google Benchmark is half-way through that file, and goes on writing to the removed one.
      std::filesystem::remove(benchmark_out_);
      std::ofstream(benchmark_out_) << json_file_.json();
    }
  });
}

}  // namespace assay::bench
