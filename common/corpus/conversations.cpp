#include "common/corpus/conversations.h"

#include "common/corpus/assemble.h"
#include "common/corpus/layout.h"

namespace emosweep {

Conversations read_conversations(const std::filesystem::path& path, const ReadOptions& options) {
  const bool is_piped = path.empty() || path == "-";
  const UtteranceTable table = read_table_to_label(
      is_piped ? "/dev/stdin" : path, is_piped ? "standard input" : path.string(), options);
  Conversations read{.header = table.header,
                     .rows = std::vector<Conversations::Row>(table.rows.size()),
                     .vector_width = static_cast<int>(table.rows.front().vector.size()),
                     .warnings = table.warnings};
  Rows all;
  for (const Rows& rows : group_dialogues(table)) {
    Dialogue& dialogue = read.dialogues.emplace_back(rows.front()->dialogue);
    for (const UtteranceRow* row : rows) {
      dialogue.utterances.push_back({row->speaker, row->text});
      read.rows[row - table.rows.data()] = {row->cells, all.size()};
      all.push_back(row);
    }
  }
  read.vectors = store_vectors(all);
  return read;
}

}  // namespace emosweep
