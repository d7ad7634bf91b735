assay_add_folder(assay_report_input INCLUDED_AS input
  BUILDS_ON assay_report_model USES assay_rapidjson fmt::fmt Threads::Threads)

# A fleet's time goes into these two. In a file with others, g++ stops inlining before it gets to them.
set_property(SOURCE entry.cpp result_json.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
