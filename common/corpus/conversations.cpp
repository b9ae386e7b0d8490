#include "common/corpus/conversations.h"

#include "common/base/words.h"
#include "common/corpus/assemble.h"

namespace emosweep {

Conversations read_conversations(const std::filesystem::path& path, const std::string& encoding) {
  const UtteranceTable table = read_utterance_table(path, encoding, Purpose::labelling);
  Conversations read{table.header, std::vector<Conversations::Row>(table.rows.size())};
  for (std::size_t count = 0; const Rows& rows : group_dialogues(table)) {
    Dialogue& dialogue = read.dialogues.emplace_back(rows.front()->dialogue);
    if (rows.size() > max_dialogue_length) {
      throw InputError("{}:{}: dialogue {} has {} utterances; a dialogue has at most {}",
                       table.file, rows.front()->line, quote(dialogue.id), rows.size(),
                       max_dialogue_length);
    }
    for (const UtteranceRow* row : rows) {
      dialogue.utterances.push_back({row->speaker, row->text});
      read.rows[row - table.rows.data()] = {row->cells, count++};
    }
  }
  return read;
}

}  // namespace emosweep
