#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <typeindex>
#include <utility>
#include <vector>

namespace assay::bench {

/// Keeps the arrays of the last row, which the next rows can usually share. Only one set is alive
/// at a time, so a run needs no more memory than its largest row.
class DataCache {
 public:
  /// Returns `Data(sizes...)`, which is made anew unless it was the last to be asked for.
  template <class Data, class... Sizes>
  Data& get(Sizes... sizes) {
    const Key key{typeid(Data), {static_cast<std::int64_t>(sizes)...}};
    if (key != key_) {
      key_.reset();
      data_.reset();
      data_ = std::make_shared<Data>(sizes...);
      key_ = key;
    }
    return *static_cast<Data*>(data_.get());
  }

 private:
  using Key = std::pair<std::type_index, std::vector<std::int64_t>>;

  std::optional<Key> key_;
  std::shared_ptr<void> data_;
};

}  // namespace assay::bench
