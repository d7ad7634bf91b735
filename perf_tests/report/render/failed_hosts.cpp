#include <ostream>

#include "render/escape.hpp"
#include "render/writers.hpp"

namespace assay::report {

void write_failed_hosts(const Report& report, std::ostream& out) {
  for (const std::string& host : report.failed_hosts) out << escape_host(host) << '\n';
}

}  // namespace assay::report
