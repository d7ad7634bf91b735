#include "judge/cached_share.hpp"

#include "assay/format/row_name.hpp"
#include "judge/thresholds.hpp"

namespace assay::report {

double cached_share(const Sample& sample, const RowKind& row, const Context& context) {
  const double cache = context.cache_bytes > 0 ? context.cache_bytes : usual_cache_bytes;
  if (sample.seconds > 0 && sample.rate.median > 0)
    return cache / (sample.seconds * sample.rate.median);
  // Without a time, all that is known is that an element has at least four bytes.
  const auto name = format::parse_row_name(row.name);
  return name && name->size > 0 ? cache / (4 * static_cast<double>(name->size)) : 1;
}

}  // namespace assay::report
