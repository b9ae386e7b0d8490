// encoder add, ls

#include "cli/connection.h"
#include "cli/datasets/commands.h"
#include "cli/output.h"
#include "common/base/file.h"
#include "common/base/table.h"
#include "common/files/encoder_files.h"
#include "common/job/task.h"

namespace emosweep::cli {

void encoder_add(const std::string& name, const std::string& folder, bool json) {
  check_encoder_name(name);
  const ScratchFolder scratch;
  const EncoderPaths paths = read_encoder_folder(folder, scratch.path());
  const HttpClient api = connect();
  Files files;
  for (const auto& [file, path] : paths) {
    files[file] = upload(api, path);
  }
  const Json added = api.post("/encoders", dump_json({{"name", name}, {"files", files}}));
  const EncoderShape shape = read_encoder_shape(paths.at(file_name::encoder_config), name);
  json ? print_json(added)
       : print_line(fmt::format("Added {0}: {1} layers, {2} wide. Use it as `encoder.name: {0}`.",
                                name, shape.layers, shape.width));
}

void encoder_ls(bool json) {
  const Json encoders = connect().get("/encoders");
  if (json) {
    print_json(encoders);
    return;
  }
  Table table({"name", "from", "revision", "added"});
  for (const Json& encoder : encoders) {
    table.add({encoder["name"], encoder["uploaded"] == true ? "upload" : "Hugging Face",
               plain(encoder["revision"]).substr(0, 12), moment(encoder["added_at"])});
  }
  print_line(table.text());
}

}  // namespace emosweep::cli
