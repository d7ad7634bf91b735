#pragma once

#include "model/context.hpp"

namespace assay::report {

/// Throws an InputError for a format that is newer than this program.
Context context_of(Settings settings);

}  // namespace assay::report
