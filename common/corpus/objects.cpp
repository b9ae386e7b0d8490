#include <algorithm>
#include <map>

#include "common/base/words.h"
#include "common/corpus/readers.h"
#include "common/corpus/row_reader.h"
#include "common/formats/limits.h"
#include "common/formats/records.h"
#include "common/formats/text.h"

namespace emosweep {
namespace {

// Objects may leave keys out, so the columns are known only once all have been seen.
struct Keys {
  std::vector<std::string> names;
  std::map<std::string, std::size_t, std::less<>> positions;
  bool are_grouped = false;  // Then the first column is the group's number.
};

Keys gather_keys(Source& source) {
  Keys keys;
  read_records(source, [&](const Record& record) {
    if (keys.names.empty() && record.group) {
      keys = {{"dialogue_id"}, {}, true};
    }
    if (record.group.has_value() != keys.are_grouped) {
      throw InputError("{}: the array holds both objects and arrays", source.name);
    }
    for (const Record::Field& field : record.fields) {
      if (!keys.positions.contains(field.key)) {
        keys.positions.emplace(field.key, keys.names.size());
        keys.names.emplace_back(field.key);
      }
    }
    if (keys.names.size() > max_columns) {
      throw InputError("{}: the objects have more than {} keys", source.name, max_columns);
    }
  });
  if (keys.names.empty()) {
    throw InputError("{}: there is no row", source.name);
  }
  return keys;
}

}  // namespace

UtteranceTable read_objects(Source source, const ColumnNames& names) {
  using enum UtteranceTable::Numbering;
  const Keys keys = gather_keys(source);
  const Header header = names.locate(keys.names);
  names.check(header, source.name);
  UtteranceTable table(source.name, opens_as_json_array(source.bytes) ? rows : lines);
  table.is_dag_erc = keys.are_grouped;
  RowReader reader(table, header, names.purpose());
  std::vector<std::string_view> cells;
  read_records(source, [&](const Record& record) {
    if (record.fields.empty()) {
      return;
    }
    const std::string group = std::to_string(record.group.value_or(0));
    cells.assign(keys.names.size(), {});
    cells.front() = keys.are_grouped ? std::string_view(group) : std::string_view();
    for (const auto& [key, text, is_nested] : record.fields) {
      const std::size_t position = keys.positions.find(key)->second;
      if (is_nested && position != header[Column::vector] &&
          std::ranges::contains(header.positions, position)) {
        table.refuse(record.number, "{} is not text or a number; each utterance needs its own row",
                     quote(key));
      }
      if (!std::exchange(cells[position], trim(text)).empty()) {
        table.refuse(record.number, "{} is given twice", quote(key));
      }
    }
    reader.read(record.number, cells);
  });
  if (table.rows.empty()) {
    throw InputError("{}: there is no row", source.name);
  }
  reader.finish();
  return table;
}

}  // namespace emosweep
