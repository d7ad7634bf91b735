# assay_report. Data flows from input through model, judge and present to render, and commands
# drives them.
foreach(folder IN ITEMS statistics model input judge present render commands)
  add_subdirectory(${folder})
endforeach()

add_executable(assay_report main.cpp)
target_link_libraries(assay_report PRIVATE assay_report_core assay_suite_options CLI11::CLI11)
target_compile_options(assay_report PRIVATE -O0) # It only reads options; CLI11 is slow to optimise.
assay_install_program(assay_report)
