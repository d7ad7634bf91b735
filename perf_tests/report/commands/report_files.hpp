#pragma once

// The files that a request asks for. None of them may outlive its run as a stale pass.

#include <functional>
#include <string>

#include "commands/request.hpp"
#include "present/report.hpp"

namespace assay::report {

/// Comes before any reading. Throws an InputError for a file that must not or cannot be written,
/// and then clears what an earlier run left in the others, in case this one is killed.
void prepare_report_files(const Request& request);

/// `charts` is called only for the HTML. Throws an InputError that names the file and the cause.
void write_report_files(const Request& request, const Report& report,
                        const std::function<std::string()>& charts);

/// Writes `error` as the verdict in every file that can take it. The lists of hosts are
/// removed, since an empty one would say that none failed.
void write_error_reports(const Request& request, const std::string& error) noexcept;

}  // namespace assay::report
