assay_add_folder(assay_format INCLUDED_AS assay/format USES assay_rapidjson fmt::fmt)

if(ASSAY_SANITIZE) # RapidJSON 1.1's writer adds to a null pointer.
  set_property(SOURCE live_file.cpp PROPERTY COMPILE_OPTIONS -fno-sanitize=pointer-overflow)
endif()

# Every program links this. conda-forge's libraries need a newer C++ runtime than an older compiler
# shows the linker. The program finds it when it starts, since it lies beside them.
target_link_options(assay_format INTERFACE "$<HOST_LINK:LINKER:--allow-shlib-undefined>")
