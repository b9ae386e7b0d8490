#include "common/base/json.h"
#include "common/base/words.h"
#include "common/corpus/readers.h"
#include "common/formats/text.h"

namespace emosweep {

bool is_emorynlp_json(std::string_view text) {
  const std::string_view head = text.substr(0, 200);
  return trim(head).starts_with('{') && head.contains("\"episodes\"");
}

UtteranceTable read_emorynlp_json(const Source& source) {
  constexpr std::size_t max_bytes = 64 << 20;
  if (source.bytes.size() > max_bytes) {
    throw InputError("{} is larger than the limit of 64 MiB for EmoryNLP's JSON", source.name);
  }
  Json season;
  try {
    season = parse_json(source.bytes);
  } catch (const InputError& error) {
    throw InputError("{}: {:.300}", source.name, error.what());
  }

  UtteranceTable table(source.name, UtteranceTable::Numbering::rows);
  table.benchmark = &benchmarks::emorynlp_json;
  const auto list = [](const Json& holder, const char* key) -> const Json::array_t& {
    return holder.at(key).get_ref<const Json::array_t&>();
  };
  try {
    for (const Json& episode : list(season, "episodes")) {
      for (const Json& scene : list(episode, "scenes")) {
        for (const Json& utterance : list(scene, "utterances")) {
          table.add({static_cast<int>(table.rows.size()) + 1, scene.at("scene_id"),
                     utterance.at("speakers").at(0), utterance.at("transcript"),
                     utterance.at("emotion")});
        }
      }
    }
  } catch (const Json::exception& error) {
    table.refuse(table.rows.size() + 1, "not as in EmoryNLP's JSON: {}", error.what());
  }
  return table;
}

}  // namespace emosweep
