#pragma once

#include <functional>
#include <string>
#include <utility>

#include "assay/bench/operation.hpp"
#include "assay/bench/row.hpp"
#include "assay/bench/sizes.hpp"
#include "assay/format/row_name.hpp"

namespace assay::bench {

/// Collects the rows whose names start with one word.
class Family {
 public:
  Family(std::string name, Sizes& sizes, Rows& rows)
      : name_(std::move(name)), sizes_(sizes), rows_(rows) {}

  /// How large the flags and the machine let the rows be.
  [[nodiscard]] Sizes& sizes() const { return sizes_; }

  /// Adds the row that does `operation` by calling `run(data)`, which may keep state between calls.
  /// The rows of one operation are timed in turns, on the same arrays.
  template <class Data, class Run>
  void add(const Operation<Data>& operation, const Variant& variant, Run run) {
    const auto size = static_cast<std::uint64_t>(operation.size);
    // Named, because nvcc garbles a braced argument inside a designated initializer.
    const format::RowName name{name_, operation.name, variant.name, operation.type, size};
    Row row{.name = format::to_string(name),
            .traits = {variant.role, operation.work.unit, operation.drift, operation.point,
                       operation.measures_neighbours, operation.healthy_share, operation.intensity,
                       variant.spelling, operation.has_peak},
            .work = operation.work.amount,
            .footprint = operation.footprint,
            .recipe = operation.inputs.make.get(),
            .should_exceed_cache = operation.should_exceed_cache,
            .by_default = operation.by_default,
            .takes_long = operation.takes_long,
            .only_by_name = operation.only_by_name};
    if (operation.inputs && operation.reference) {
      row.prepare = prepare<Data>(
          operation, [run](Data& data) mutable { return RunVariant::result_of(run, data); });
    }
    add_checked(std::move(row), operation.size);
  }

 private:
  template <class Data>
  std::function<Trial(DataCache&)> prepare(
      const Operation<Data>& operation, const std::function<RunVariant::Result(Data&)>& run) const {
    const std::string name =
        name_ + '/' + operation.name + '/' + operation.type + '/' + std::to_string(operation.size);
    return [inputs = operation.inputs, reference = operation.reference, size = operation.size, name,
            run](DataCache& cache) {
      Data& data = cache.get(inputs, name, size);
      return reference(data, [&data, run] { return run(data); });
    };
  }

  /// Throws a UsageError for a row that could not be validated or judged.
  void add_checked(Row row, Index size);

  std::string name_;
  Sizes& sizes_;
  Rows& rows_;
};

/// An object of this class at namespace scope adds a family to the program that it is linked into.
/// `add_rows` is called once Kokkos is initialized. Families run in the order of their `place`, and
/// then of their names.
struct Registration {
  Registration(const char* family, void (*add_rows)(Family&), int place = 1000);
};

}  // namespace assay::bench
