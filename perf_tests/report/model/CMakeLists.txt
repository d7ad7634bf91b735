assay_add_folder(assay_report_model INCLUDED_AS model
  BUILDS_ON assay_format assay_report_statistics USES fmt::fmt)
