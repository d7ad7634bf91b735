#include <algorithm>

#include "kokkos/support/defect_programs.hpp"
#include "kokkos/support/property.hpp"

namespace assay::test {
namespace {

template <class Exec>
Target describe_target() {
  using Space = typename Exec::memory_space;
  using Host = Kokkos::DefaultHostExecutionSpace;
  return {
      Exec::name(),
      KOKKOS_VERSION,
      detail::is_host<Exec>,
      Host().concurrency(),
      [](std::size_t bytes) { return Kokkos::kokkos_malloc<Space>("assay::test::array", bytes); },
      [](void* memory) { Kokkos::kokkos_free<Space>(memory); },
      [](void* memory, const void* host, std::size_t bytes) {
        Kokkos::deep_copy(Unmanaged<char*, Exec>(static_cast<char*>(memory), bytes),
                          Unmanaged<const char*, Host>(static_cast<const char*>(host), bytes));
      },
      [](void* host, const void* memory, std::size_t bytes) {
        Kokkos::deep_copy(Unmanaged<char*, Host>(static_cast<char*>(host), bytes),
                          Unmanaged<const char*, Exec>(static_cast<const char*>(memory), bytes));
      },
      [](std::string_view id, bool meets_defect) {
        return defect_program(id, Exec::name())(meets_defect);
      }};
}

template <class... Exec>
std::vector<Target> describe_targets(testing::Types<Exec...> /*backends*/) {
  return {describe_target<Exec>()...};
}

}  // namespace

const Target& target_named(std::string_view name) {
  static const std::vector<Target> targets = describe_targets(Lists::Backends());
  return *std::ranges::find(targets, name, &Target::backend);
}

}  // namespace assay::test
