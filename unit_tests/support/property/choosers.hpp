#pragma once

// The ways to give values to the arguments of a property, which asks for them one by one.

#include <memory>
#include <random>
#include <unordered_map>
#include <unordered_set>

#include "support/property/arguments.hpp"

namespace assay::test {

/// The name of the argument that seeds a case's arrays. It has no edges worth a sweep.
inline constexpr const char* data_argument = "data";

class Chooser {
 public:
  virtual ~Chooser() = default;
  virtual Index choose(const Domain& domain) = 0;
};

/// Combines the arguments' edges. No combination comes twice, so a small property gets them all. In
/// a large one, each choice is the edge that makes the most pairs of values that no case has had.
class Sweep : public Chooser {
 public:
  explicit Sweep(std::uint64_t seed) : random_(seed) {}

  Index choose(const Domain& domain) override;
  void end_case();
  [[nodiscard]] bool has_tried_all() const { return root_.is_done; }

 private:
  /// The cases that share the choices made so far.
  struct Branch {
    std::vector<std::unique_ptr<Branch>> by_edge;
    bool is_done = false;
  };

  std::mt19937_64 random_;
  Branch root_;
  std::vector<Branch*> path_{&root_};
  std::vector<std::uint64_t> chosen_;  ///< A hash of each name and edge in this case.
  std::unordered_set<std::uint64_t> pairs_;
  std::unordered_map<std::uint64_t, int> uses_;
};

/// An edge for one argument in three, and otherwise any value, with each magnitude equally likely.
class RandomDraws : public Chooser {
 public:
  explicit RandomDraws(std::uint64_t seed) : random_(seed) {}
  Index choose(const Domain& domain) override;

 private:
  std::mt19937_64 random_;
};

/// Gives the values of an assignment, and the simplest edge where it has none that is allowed.
class Replay : public Chooser {
 public:
  explicit Replay(Assignment given) : given_(std::move(given)) {}
  Index choose(const Domain& domain) override;

 private:
  Assignment given_;
};

}  // namespace assay::test
