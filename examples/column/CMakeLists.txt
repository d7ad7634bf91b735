cmake_minimum_required(VERSION 3.25)
project(Column LANGUAGES CXX)

if(NOT TARGET Assay::assay)
  find_package(Assay 0.2 REQUIRED)
endif()

add_executable(column column.cpp)
target_link_libraries(column PRIVATE Assay::assay)
