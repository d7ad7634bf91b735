include_guard()

# Loads the packages that are installed. Sets `missing` to the names of the others, and
# `debian_packages` to the Debian packages that hold them.
function(assay_find_suite_packages missing debian_packages)
  set(names           GTest        benchmark            CLI11        fmt)
  set(oldest_versions 1.12         1.7                  2.1          9)
  set(targets         GTest::gmock benchmark::benchmark CLI11::CLI11 fmt::fmt)
  set(debian_names    libgmock-dev libbenchmark-dev     libcli11-dev libfmt-dev)

  if(NOT ASSAY_BUILD_SUITE) # Assay::bench needs no GoogleTest.
    foreach(column IN ITEMS names oldest_versions targets debian_names)
      list(POP_FRONT ${column})
    endforeach()
  endif()

  set(absent "")
  set(absent_debian_names "")
  foreach(name oldest target debian_name IN ZIP_LISTS names oldest_versions targets debian_names)
    if(NOT TARGET ${target})
      find_package(${name} ${oldest} CONFIG QUIET)
    endif()
    if(NOT TARGET ${target})
      list(APPEND absent "${name} ${oldest} or newer")
      list(APPEND absent_debian_names ${debian_name})
    endif()
  endforeach()

  # RapidJSON's package file names absolute paths, so its headers are looked for instead.
  find_path(ASSAY_RAPIDJSON_INCLUDE_DIR rapidjson/reader.h)
  if(NOT ASSAY_RAPIDJSON_INCLUDE_DIR)
    list(APPEND absent RapidJSON)
    list(APPEND absent_debian_names rapidjson-dev)
  endif()
  set(${missing} "${absent}" PARENT_SCOPE)
  set(${debian_packages} "${absent_debian_names}" PARENT_SCOPE)
endfunction()
