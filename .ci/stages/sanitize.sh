# The tests under ASan and UBSan, with bounds checks.
bash -euo pipefail .ci/configure_with_clang.sh
cmake --build --preset sanitize
ctest --preset sanitize --label-exclude '^build$'
