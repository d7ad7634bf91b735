#include "assay/testing/describe_node.hpp"
#include "assay/testing/kokkos_session.hpp"
#include "support/driver/run.hpp"

int main(int argc, char** argv) {
  return assay::test::run_program(argc, argv, [](int& count, char** words) {
    auto session = std::make_shared<assay::suite::KokkosSession>("assay_unit_tests", count, words);
    return assay::test::StartedKokkos{std::move(session), assay::suite::describe_node()};
  });
}
