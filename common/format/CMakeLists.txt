assay_add_folder(assay_format INCLUDED_AS assay/format USES assay_rapidjson fmt::fmt)

# Every program links this. conda-forge's libraries need a newer C++ runtime than an older compiler
# shows the linker. The program finds it when it starts, since it lies beside them.
target_link_options(assay_format INTERFACE "$<HOST_LINK:LINKER:--allow-shlib-undefined>")
