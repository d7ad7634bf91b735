#include "judge/finding.hpp"

namespace assay::report {

int Finding::status(bool strict) const {
  if (reason < Reason::unreadable) return format::exit_wrong;
  if (reason == Reason::unreadable) return format::exit_usage;
  if (reason < Reason::maybe_slower) return format::exit_slower;
  if (reason < Reason::disturbed) return strict ? format::exit_slower : format::exit_unsure;
  return format::exit_ok;
}

Action Finding::action() const {
  using enum Reason;
  if (reason >= disturbed) return Action::none;
  if (reason == wrong_baseline || reason == unreadable || reason == incomplete_baseline)
    return Action::fix_input;
  if (reason >= maybe_slower && reason <= short_soak) return Action::measure_more;
  if (reason >= other_hardware && reason <= behind_a_peer) return Action::give_reference;
  if (reason >= missing_row || cause == Cause::interference) return Action::rerun;
  // The rates of a run that was cut short rest on too little to drain a host.
  if (reason >= below_healthy_share && node != nullptr && !node->context.incomplete.empty())
    return Action::rerun;
  // Among peers, it is this host or its installation that differs.
  if (against == Against::peers) return Action::drain;
  if (cause == Cause::unknown && against != Against::nothing) return Action::find_cause;
  return cause == Cause::software ? Action::check_software : Action::drain;
}

}  // namespace assay::report
