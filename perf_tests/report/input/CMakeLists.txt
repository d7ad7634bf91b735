assay_add_folder(assay_report_input INCLUDED_AS input
  BUILDS_ON assay_report_model USES assay_rapidjson fmt::fmt Threads::Threads)
