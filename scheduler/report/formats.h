#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

#include "scheduler/report/exhibit.h"
#include "scheduler/report/report.h"

namespace emosweep {

enum class Format { text, md, latex, csv, json };
constexpr auto names_of(Format) {
  return std::to_array<std::string_view>({"text", "md", "latex", "csv", "json"});
}

// One table as it is. Several are `tables`, beside all their `rows` and any common `metric`.
Json report_json(const std::vector<Comparisons>& report);

std::string write_markdown(const std::vector<Exhibit>& exhibits);

// The sections are those that it was made with.
std::string write_report(const std::vector<Comparisons>& report, const std::set<Section>& sections,
                         Format format);

}  // namespace emosweep
