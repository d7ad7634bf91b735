# Runs clang-tidy on all C++ that a host build compiles, tests too.
cmake --preset default
python3 .ci/tidy.py build/default/compile_commands.json build/ci/tidy
