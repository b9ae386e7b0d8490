#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "common/corpus/cells.h"
#include "common/corpus/header.h"
#include "common/corpus/rows.h"

namespace emosweep {

// Makes utterances of a table's rows, whatever its format. Its calls throw InputError.
class RowReader {
 public:
  RowReader(UtteranceTable& table, const Header& header, Purpose purpose);

  // There is a trimmed cell for each column. A row of empty ones is passed over.
  void read(int number, std::span<const std::string_view> cells);

  void finish();

 private:
  std::string_view cell(Column column) const;
  void check_for_damage(int number);
  void read_scene(UtteranceRow& row) const;
  void read_split(UtteranceRow& row) const;
  void read_turn(UtteranceRow& row);

  UtteranceTable& table_;
  const Header& header_;
  Purpose purpose_;
  std::span<const std::string_view> cells_;
  std::optional<Moment::Kind> order_kind_;
  std::vector<int> without_text_;  // The numbers of such rows.
};

}  // namespace emosweep
