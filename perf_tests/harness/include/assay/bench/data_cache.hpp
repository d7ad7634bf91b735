#pragma once

// How an operation gets its arrays, and how long it keeps them.

#include <functional>
#include <memory>
#include <string>

#include "assay/bench/trial.hpp"

namespace assay::bench {

/// The recipe for an operation's arrays. Its copies are the same recipe; two that were made apart
/// never are, so no arguments have to be compared.
template <class Data>
struct Inputs {
  using Make = std::function<std::shared_ptr<Data>(Index size)>;

  std::shared_ptr<const Make> make = {};
  bool is_shared_between_operations = false;

  explicit operator bool() const { return make != nullptr; }
};

/// The arrays are `Data(size)`, with the size that the operation has when a row of it is added.
template <class Data>
Inputs<Data> made_from_its_size() {
  return {std::make_shared<typename Inputs<Data>::Make>(
      [](Index size) { return std::make_shared<Data>(size); })};
}

/// The arrays are `Data(arguments...)`, made anew for each operation.
template <class Data, class... Arguments>
Inputs<Data> made_from(Arguments... arguments) {
  return {std::make_shared<typename Inputs<Data>::Make>(
      [=](Index /*size*/) { return std::make_shared<Data>(arguments...); })};
}

/// Neighbouring operations that are all given this one object run on the same arrays. It is for
/// arrays that take long to make, and operations that change nothing that another reads.
template <class Data, class... Arguments>
Inputs<Data> made_once_from(Arguments... arguments) {
  return {made_from<Data>(arguments...).make, true};
}

/// Keeps the arrays of the last row for the next rows of its operation. Only one set is alive at a
/// time, so a run needs no more memory than its largest row.
class DataCache {
 public:
  /// `operation` is the name of the row without its variant.
  template <class Data>
  Data& get(const Inputs<Data>& inputs, const std::string& operation, Index size) {
    if (inputs.make != recipe_ ||
        (operation != operation_ && !inputs.is_shared_between_operations)) {
      *this = {};
      data_ = (*inputs.make)(size);
      recipe_ = inputs.make;
      operation_ = operation;
    }
    return *static_cast<Data*>(data_.get());
  }

 private:
  std::shared_ptr<const void> recipe_;
  std::string operation_;
  std::shared_ptr<void> data_;
};

}  // namespace assay::bench
