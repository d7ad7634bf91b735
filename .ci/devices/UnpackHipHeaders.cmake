# cmake -DINTO=folder -P UnpackHipHeaders.cmake
# Unpacks the headers of HIP, hipCUB and rocPRIM from Debian unstable, without their libraries.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/../../cmake/provision/Apt.cmake")

assay_unpack_debian_packages(SUITE unstable INTO "${INTO}" ALONE
  PACKAGES libamdhip64-dev libhipcub-dev librocprim-dev)
