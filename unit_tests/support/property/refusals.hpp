#pragma once

// Inputs that Kokkos may refuse, and the words with which it does. Any other exception or abort,
// such as that for a memory error of the GPU, is a failure.

#include <string_view>

namespace assay::test {

/// Whether `message`, of an exception or an abort, is Kokkos's refusal of `inputs`. Throws
/// std::logic_error if the table has no such inputs.
bool is_refusal_of(std::string_view inputs, std::string_view message);

bool is_any_refusal(std::string_view message);

}  // namespace assay::test
