#pragma once

#include <string>
#include <vector>

#include "assay/bench/machine.hpp"
#include "assay/bench/trial.hpp"

namespace assay::bench {

struct Options;

/// How large each family's rows are, given the flags and the machine.
class Sizes {
 public:
  Sizes(const Options& options, const Machine& machine) : options_(options), machine_(machine) {}

  /// For rows that measure main memory with `arrays` arrays: one size well beyond the cache or,
  /// under --assay_sweep, each power of ten up to it as well.
  std::vector<Index> beyond_cache(std::size_t element_bytes, int arrays);

  /// The number of elements: that of --assay_size, or else `usual`. The latter is cut down under
  /// --assay_quick, and halved until it fits in memory at `bytes_per_element`.
  Index of(Index usual, std::size_t bytes_per_element);

  /// Like `of`, but `usual` is first raised until a row that touches `touched_bytes` for each
  /// element is well beyond the cache.
  Index out_of_cache(Index usual, double touched_bytes, std::size_t bytes_per_element);

  /// For rows that a larger size would only make slower: `usual`, or `quick` under --assay_quick.
  /// --assay_size can lower it, but not raise it.
  [[nodiscard]] Index at_most(Index usual, Index quick) const;

  /// Whether a flag, and not the machine, decides the sizes.
  [[nodiscard]] bool are_given() const;

  [[nodiscard]] const Machine& machine() const { return machine_; }

  /// Says so if a size was shrunk.
  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  const Options& options_;
  const Machine& machine_;
  bool shrunk_ = false;
};

}  // namespace assay::bench
