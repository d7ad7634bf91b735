#pragma once

#include "judge/criteria.hpp"
#include "judge/history/trends.hpp"
#include "judge/report.hpp"

namespace assay::report {

/// The verdict on one machine's latest level, and how it came there.
Report history_report(const History& history, const Trends& trends, const Criteria& criteria);

}  // namespace assay::report
