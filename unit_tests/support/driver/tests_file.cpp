#include "support/driver/tests_file.hpp"

#include <iostream>

#include "assay/format/exit_status.hpp"
#include "assay/testing/launcher.hpp"
#include "support/driver/outputs.hpp"

namespace assay::test {

TestsFile::TestsFile(const std::filesystem::path& folder)
    : file_(folder, suite::host_and_rank() + ".tests"),
      live_(std::in_place, [this](std::string_view text) { return file_.write(text); }) {}

void TestsFile::keep_up_with(const Ledger& ledger) {
  if (!live_) return;
  try {
    live_->note(ledger.running ? ledger.running->name : "no test");
    const std::size_t defects = ledger.defects_shown().size();
    const bool is_up_to_date =
        tests_ && defects == defects_ &&
        (*tests_ == ledger.tests.size() || live_->append(result_json_entry(ledger.tests.back())));
    if (!is_up_to_date) live_->rewrite(result_json(ledger));
    tests_ = ledger.tests.size();
    defects_ = defects;
  } catch (const format::UsageError& error) {
    std::cerr << "Warning: tests are not being saved as they finish: " << error.what() << '\n';
    live_.reset();
  }
}

void TestsFile::write_whole(const Ledger& ledger) {
  live_.reset();
  file_.write(result_json(ledger));
}

}  // namespace assay::test
