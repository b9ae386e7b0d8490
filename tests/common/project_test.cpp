#include <ranges>
#include <regex>

#include <gmock/gmock.h>

#include "common/base/file.h"
#include "common/spec/catalogue.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;

// What a folder may include besides its own files, as docs/architecture.md has it. A library that
// is named here is for the folders that name it alone.
const std::string light = "common/(base|job|metrics)/";
const std::string torch = "ATen/|c10/|torch/";
const std::map<std::string, std::string> may_include{
    {"common/base", "common/base/"},
    {"common/job", light},
    {"common/metrics", light},
    {"common/formats", "common/(base|process)/"},
    {"common/corpus", light + "|common/(files|formats)/"},
    {"common/spec", light + "|common/formats/"},
    {"common/protocol", light + "|common/files/|zmq"},
    {"common", light},
    {"models", light + "|models/|" + torch},
    {"worker/trainer", light + "|models/|" + torch},
    {"worker/agent", "common/"},
    {"scheduler/core", light},
    {"scheduler/report", light + "|common/spec/"},
    {"scheduler/search", light + "|common/spec/|scheduler/core/"},
    {"scheduler/store", "common/|scheduler/(core|search)/|sql/|pqxx/"},
    {"scheduler/http", "common/|boost/beast/"},
    {"scheduler/api", "common/|scheduler/(core|http|report|search|store)/"},
    {"scheduler/daemon", "common/|scheduler/"},
    {"sql", light},
    {"cli",
     "common/|scheduler/daemon/scheduler.h|scheduler/search/|worker/agent/|"
     "scheduler/store/(server_folder|visit).h"},
};

TEST(Project, IncludesPointOneWay) {
  const std::regex include(
      "#include [\"<]((?:cli/|common/|models/|scheduler/|sql/|tests/|worker/|" + torch +
      "|zmq|pqxx/|boost/beast/)[^\">]*)");
  int checked = 0;
  for (const char* top : {"cli", "common", "models", "scheduler", "sql", "worker"}) {
    for (const fs::path& path : fs::recursive_directory_iterator(top)) {
      const std::string folder = path.parent_path();
      const auto rule =
          std::ranges::find_if(std::views::reverse(may_include),
                               [&](const auto& entry) { return folder.starts_with(entry.first); });
      if (!fs::is_regular_file(path)) {
        continue;
      }
      ASSERT_NE(rule, may_include.rend()) << path;
      const std::string own = rule->first == "common" ? folder : rule->first;
      const std::regex allowed(fmt::format("({}/|{}).*", own, rule->second));
      const std::string text = read_file(path);
      for (std::sregex_iterator next(text.begin(), text.end(), include), end; next != end; ++next) {
        EXPECT_TRUE(std::regex_match(next->str(1), allowed))
            << path << " includes " << next->str(1);
        ++checked;
      }
    }
  }
  EXPECT_GT(checked, 300);
}

// On failure, the message has the row to paste.
TEST(Project, TheSettingsPageHasEverySettingAsDeclared) {
  const std::string page = read_file("docs/settings.md");
  for (const ModelSpec& model : model_specs()) {
    for (const SettingSpec& setting : model.settings) {
      Json schema = setting.json_schema();
      const Json choices = schema.value("anyOf", Json::array({Json::object()}));
      schema.update(choices.front());
      const auto bound = [&](const char* key) {
        return fmt::format("{:.10g}", schema[key].get<double>());
      };
      std::string values = schema["type"] == "boolean" ? "true, false" : "a name";
      if (schema.contains("enum")) {
        values = fmt::to_string(fmt::join(schema["enum"].get<std::vector<std::string>>(), ", "));
      } else if (schema.contains("minimum")) {
        values = bound("minimum") + " to " + bound("maximum");
      }
      if (choices.size() > 1) {
        values += ", " + choices.back()["const"].get<std::string>();
      }
      const std::string row = fmt::format(
          "| `{}` | {} | {} | {} |", setting.name,
          std::visit([](const auto& value) { return fmt::to_string(value); }, setting.fallback),
          values, schema["description"].get<std::string>());
      EXPECT_NE(page.find(row), std::string::npos) << "\n" << row;
    }
  }
}

}  // namespace
}  // namespace emosweep
