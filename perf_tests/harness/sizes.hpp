#pragma once

#include <string>
#include <vector>

#include "harness/machine.hpp"
#include "harness/options.hpp"

namespace assay::perf {

/// How large each family's rows are, given the flags and the machine.
class Sizes {
 public:
  Sizes(const Options& options, const Machine& machine) : options_(options), machine_(machine) {}

  /// For rows that measure main memory with `arrays` arrays: one size, or the sweep up to it.
  std::vector<Index> beyond_cache(std::size_t element_bytes, int arrays);

  /// `usual`, unless the flags or the memory say otherwise.
  Index of(Index usual, std::size_t bytes_per_element);

  /// For rows that a larger size would only make slower: --assay_size can lower it alone.
  [[nodiscard]] Index at_most(Index usual, Index quick) const;

  /// Says so if a size was shrunk.
  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  const Options& options_;
  const Machine& machine_;
  bool shrunk_ = false;
};

}  // namespace assay::perf
