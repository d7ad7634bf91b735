# A user's project. It takes Assay from the git repository ASSAY_URL if that is given, and from an
# installation otherwise.
cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES CXX)
set(CMAKE_CXX_EXTENSIONS OFF)

if(ASSAY_URL)
  include(FetchContent)
  FetchContent_Declare(Assay GIT_REPOSITORY "${ASSAY_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(Assay)
else()
  find_package(Assay 0.3 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE Assay::assay)
