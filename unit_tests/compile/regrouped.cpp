// Clang defines no macro for -fassociative-math, so an ordered sum must refuse it when it runs.

#include <assay/reduce.hpp>

#include <string_view>

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Kokkos::View<double*> zeros("zeros", 10);
  try {
    assay::sum<assay::Order::serial>(Kokkos::DefaultExecutionSpace(), zeros);
  } catch (const std::invalid_argument& error) {
    return std::string_view(error.what()).find("-fassociative-math") != std::string_view::npos ? 0
                                                                                               : 1;
  }
  return 1;
}
