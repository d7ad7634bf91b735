# What the three programs need besides Kokkos. All that is missing is named at once.
include("${CMAKE_CURRENT_LIST_DIR}/SuitePackages.cmake")

find_package(Threads REQUIRED)
assay_find_suite_packages(missing_packages missing_debian_packages)
if(missing_packages)
  list(JOIN missing_packages ", " missing_packages)
  list(JOIN missing_debian_packages " " missing_debian_packages)
  message(FATAL_ERROR
    "Assay's programs need ${missing_packages}. Add the prefixes to CMAKE_PREFIX_PATH or, on Debian:\n"
    "  apt-get install ${missing_debian_packages}\n"
    "For the library alone, pass -DASSAY_BUILD_SUITE=OFF.")
endif()
