# Compiles every public header alone.
cmake --preset default -DASSAY_WERROR=ON
cmake --build build/default --target assay_check_headers --parallel "$(nproc)"
