assay_add_folder(assay_report_present INCLUDED_AS present BUILDS_ON assay_report_judge USES fmt::fmt)
