# Debian's Kokkos is built for OpenMP alone, but its headers hold every backend, so a copy of its
# configuration headers with another switched on is enough to compile.
kokkos=build/default/provisioned/kokkos/include/kokkos

# switch_on_backend FOLDER BACKEND SETUP_NAME MACROS...
# Writes those copies to FOLDER, and sets `includes` to the flags that find all headers.
switch_on_backend() {
  local folder=$1 backend=$2 setup_name=$3
  shift 3
  mkdir -p "$folder/desul/atomics"
  printf '#define %s\n' "KOKKOS_ENABLE_$backend" "$@" | prepend_to KokkosCore_config.h
  echo "#define DESUL_ATOMICS_ENABLE_$backend" | prepend_to desul/atomics/Config.hpp
  echo "#include <setup/Kokkos_Setup_$setup_name.hpp>" | prepend_to KokkosCore_Config_SetupBackend.hpp
  echo "#include <fwd/Kokkos_Fwd_$backend.hpp>" | prepend_to KokkosCore_Config_FwdBackend.hpp
  # A GPU's declarations need the host backend's, so they come last.
  echo "#include <decl/Kokkos_Declare_$backend.hpp>" |
    cat "$kokkos/KokkosCore_Config_DeclareBackend.hpp" - >"$folder/KokkosCore_Config_DeclareBackend.hpp"
  # shellcheck disable=SC2034 # The caller uses it.
  includes=(
    -I "$folder" -isystem "$kokkos" -I common/include -I perf_tests -I perf_tests/harness/include
    -I build/default/common/testing/include -I build/default/common/format/include
  )
}

prepend_to() { cat - "$kokkos/$1" >"$folder/$1"; }
