# RapidJSON (Debian: rapidjson-dev) reads Google Benchmark's bare NaN and Infinity, and is fast
# enough for a fleet's gigabytes. Its package file defines no target and names absolute paths.
find_path(ASSAY_RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)

add_library(assay_report_core STATIC
  input/benchmark_json.cpp
  input/entry.cpp
  input/row_builder.cpp
  output/escape.cpp
  output/terminal.cpp
  results.cpp
  row_name.cpp
  show.cpp
  statistics.cpp
  units.cpp
  verdict/operations.cpp
  verdict/run_facts.cpp)
target_compile_features(assay_report_core PUBLIC cxx_std_20)
target_include_directories(assay_report_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_include_directories(assay_report_core SYSTEM PRIVATE ${ASSAY_RAPIDJSON_INCLUDE_DIR})
target_link_libraries(assay_report_core PRIVATE assay_suite_options fmt::fmt Threads::Threads)
