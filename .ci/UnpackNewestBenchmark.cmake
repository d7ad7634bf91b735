# Unpacks Debian unstable's Google Benchmark in ${into}. It needs unstable's C and C++ runtimes,
# which the programs that link it get with the provisioned Kokkos.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/../cmake/provision/Apt.cmake")

assay_unpack_debian_packages(SUITE unstable INTO "${into}" PACKAGES libbenchmark-dev
                             EXCEPT "${ASSAY_DEBIAN_RUNTIMES}")
