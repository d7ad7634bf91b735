assay_add_folder(assay_report_core INCLUDED_AS commands
  BUILDS_ON assay_report_input assay_report_render USES fmt::fmt)
