assay_add_folder(assay_report_render INCLUDED_AS render BUILDS_ON assay_report_present USES fmt::fmt)
