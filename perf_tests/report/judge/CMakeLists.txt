assay_add_folder(assay_report_judge INCLUDED_AS judge BUILDS_ON assay_report_model USES fmt::fmt)
