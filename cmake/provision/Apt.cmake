# Unpacks Debian packages in a folder. apt checks every signature and checksum as usual, but keeps
# its lists and downloads in a work folder, so it needs no root and changes nothing elsewhere.
include_guard()

set(ASSAY_DEBIAN_KEYRING usr/share/keyrings/debian-archive-keyring.gpg)
set(ASSAY_DEBIAN_RUNTIMES "^(libc6|libstdc\\+\\+6|libgcc-s1|gcc-.*-base)$")

# Sets `out` to this machine's Debian release, or to nothing if apt can't serve Debian's packages.
function(assay_debian_release out)
  find_program(apt_get apt-get NO_CACHE)
  cmake_host_system_information(RESULT system QUERY DISTRIB_INFO)
  if(apt_get AND system_ID STREQUAL "debian" AND EXISTS "/${ASSAY_DEBIAN_KEYRING}")
    set(${out} "${system_VERSION_CODENAME}" PARENT_SCOPE)
  else()
    set(${out} "" PARENT_SCOPE)
  endif()
endfunction()

# Sets `out` to the sources in the machine's own set-up that may be Debian mirrors. Another
# vendor's repository can look alike; its signature then rules it out.
function(assay_apt_mirrors out)
  assay_debian_release(release)
  execute_process( # Without release information this works before the first `apt-get update`.
    COMMAND apt-get indextargets --no-release-info --format "$(RELEASE) $(REPO_URI)"
            "Created-By: Packages" "Component: main"
            -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=
    OUTPUT_VARIABLE sources COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\n" ";" sources "${sources}")
  list(FILTER sources INCLUDE REGEX "^(${release}|(old)*stable|testing|unstable|sid) ")
  list(TRANSFORM sources REPLACE "^[^ ]+ (.*)" "\\1")
  list(REMOVE_DUPLICATES sources)
  set(${out} "${sources}" PARENT_SCOPE)
endfunction()

# Runs apt-get in `work`. Sets apt_failed and apt_output.
function(assay_apt_get work)
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -E env LC_ALL=C apt-get -c "${work}/apt.conf" -q ${ARGN}
    WORKING_DIRECTORY "${work}/downloads"
    RESULT_VARIABLE apt_failed OUTPUT_VARIABLE apt_output ERROR_VARIABLE apt_output)
  return(PROPAGATE apt_failed apt_output)
endfunction()

function(assay_stop_with_apt_output what output)
  string(REPLACE "\n" "\n  " output "${output}")
  message(FATAL_ERROR "Could not ${what}:\n  ${output}\n"
                      "Install the dependencies yourself (docs/building.md) if this can't be mended.")
endfunction()

# Fetches the package list of `suite` from the first mirror that has one signed by `keyring`.
# Sets apt_failed and apt_output.
function(assay_apt_update work suite keyring)
  file(REMOVE_RECURSE "${work}")
  file(MAKE_DIRECTORY "${work}/lists/partial" "${work}/cache" "${work}/downloads" "${work}/none")
  file(TOUCH "${work}/status")
  file(COPY_FILE "${keyring}" "${work}/keyring.gpg")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/apt.conf.in" "${work}/apt.conf" @ONLY)

  set(apt_failed TRUE)
  set(apt_output "apt's sources on this machine name no Debian mirror.")
  assay_apt_mirrors(mirrors)
  foreach(mirror IN LISTS mirrors)
    file(WRITE "${work}/sources.list" "deb ${mirror} ${suite} main\n")
    assay_apt_get("${work}" update)
    if(NOT apt_failed)
      break()
    endif()
  endforeach()
  return(PROPAGATE apt_failed apt_output)
endfunction()

# assay_unpack_debian_packages(SUITE name INTO folder PACKAGES names... [EXCEPT regex | ALONE])
# Unpacks the packages and all that they depend on, but for those that match EXCEPT. With ALONE, it
# unpacks only those named.
function(assay_unpack_debian_packages)
  cmake_parse_arguments(PARSE_ARGV 0 arg "ALONE" "SUITE;INTO;EXCEPT" "PACKAGES")
  list(JOIN arg_PACKAGES " " names)
  message(STATUS "Assay: unpacking ${names} from Debian ${arg_SUITE}")
  set(work "${arg_INTO}.apt")

  assay_apt_update("${work}" ${arg_SUITE} "/${ASSAY_DEBIAN_KEYRING}")
  assay_debian_release(release)
  if(apt_failed AND apt_output MATCHES "NO_PUBKEY|Missing key" AND NOT arg_SUITE STREQUAL release)
    # The machine's own release, whose key it does have, ships the newer keys in its updates.
    set(keys "${arg_INTO}.keys")
    assay_unpack_debian_packages(SUITE ${release} INTO "${keys}" PACKAGES debian-archive-keyring)
    assay_apt_update("${work}" ${arg_SUITE} "${keys}/${ASSAY_DEBIAN_KEYRING}")
    file(REMOVE_RECURSE "${keys}")
  endif()
  if(apt_failed)
    assay_stop_with_apt_output("read the package list of Debian ${arg_SUITE}" "${apt_output}")
  endif()

  assay_apt_get("${work}" install --simulate --no-install-recommends ${arg_PACKAGES})
  if(apt_failed)
    assay_stop_with_apt_output("resolve ${names} in Debian ${arg_SUITE}" "${apt_output}")
  endif()
  string(REGEX MATCHALL "\nInst [^ ]+" packages "${apt_output}")
  list(TRANSFORM packages REPLACE "\nInst " "")
  if(arg_ALONE)
    set(packages ${arg_PACKAGES})
  elseif(arg_EXCEPT)
    list(FILTER packages EXCLUDE REGEX "${arg_EXCEPT}")
  endif()

  assay_apt_get("${work}" download ${packages})
  if(apt_failed)
    assay_stop_with_apt_output("download ${names} from Debian ${arg_SUITE}" "${apt_output}")
  endif()
  file(GLOB archives "${work}/downloads/*.deb")
  foreach(archive IN LISTS archives)
    execute_process(COMMAND dpkg-deb --extract "${archive}" "${arg_INTO}" COMMAND_ERROR_IS_FATAL ANY)
  endforeach()
  file(REMOVE_RECURSE "${work}")
endfunction()
