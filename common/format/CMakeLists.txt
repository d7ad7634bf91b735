assay_add_folder(assay_format INCLUDED_AS assay/format USES fmt::fmt)
