# RapidJSON (Debian: rapidjson-dev) reads Google Benchmark's bare NaN and Infinity, and is fast
# enough for a fleet's gigabytes. Its package file defines no target and names absolute paths.
find_path(ASSAY_RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)

add_library(assay_report_core STATIC
  charts/change_chart.cpp
  charts/drawing.cpp
  charts/heat_map.cpp
  charts/line_chart.cpp
  charts/run_charts.cpp
  commands.cpp
  compare.cpp
  fleet/fleet.cpp
  fleet/fleet_report.cpp
  fleet/judge.cpp
  fleet/load.cpp
  fleet/overview.cpp
  input/benchmark_json.cpp
  input/entry.cpp
  input/row_builder.cpp
  output/escape.cpp
  output/html.cpp
  output/junit.cpp
  output/markdown.cpp
  output/terminal.cpp
  results.cpp
  row_name.cpp
  show.cpp
  statistics.cpp
  tolerances.cpp
  units.cpp
  verdict/context_changes.cpp
  verdict/operations.cpp
  verdict/row_changes.cpp
  verdict/run_facts.cpp)
target_compile_features(assay_report_core PUBLIC cxx_std_20)
target_include_directories(assay_report_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_include_directories(assay_report_core SYSTEM PRIVATE ${ASSAY_RAPIDJSON_INCLUDE_DIR})
target_link_libraries(assay_report_core PRIVATE assay_suite_options fmt::fmt Threads::Threads)

add_executable(assay_report main.cpp)
target_link_libraries(assay_report PRIVATE assay_report_core assay_suite_options CLI11::CLI11)
target_compile_options(assay_report PRIVATE -O0) # It only reads options; CLI11 is slow to optimise.
assay_install_program(assay_report)
