#pragma once

#include <string>
#include <vector>

namespace assay::report {

/// What the command line asks for. An empty path means that the file is not wanted.
struct Request {
  /// Result files or folders. For `compare`, the result alone.
  std::vector<std::string> inputs;
  std::string baseline;

  std::vector<std::string> tolerances;
  std::vector<std::string> requirements;
  std::vector<std::string> settings;
  std::vector<std::string> only;
  std::vector<std::string> expect;
  bool strict = false;

  std::string html;
  std::string markdown;
  std::string junit;
  std::string csv;
  std::string prometheus;
  std::string failed_hosts;
  std::string rerun_hosts;
  bool ctest_measurements = false;
};

}  // namespace assay::report
