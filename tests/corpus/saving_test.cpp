// Whatever the data and however it is saved, the dataset is the same.

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>

#include "common/base/random.h"
#include "common/formats/text.h"
#include "tests/corpus/fixtures.h"

namespace emosweep {
namespace {

using boost::replace_all_copy;
using Row = std::vector<std::string>;

class Saving : public testing::Test {
 protected:
  template <typename T>
  T any_of(std::initializer_list<T> choices) {
    return choices.begin()[random.below(choices.size())];
  }
  bool maybe() { return random.below(2) == 0; }

  Dataset random_dataset() {
    Dataset dataset{.labels = {"colère", "neutral", "very glad"}, .neutral = 1};
    for (auto& split : dataset.splits) {
      for (int id = 1 + random.below(3); id > 0; --id) {
        Dialogue& dialogue = split.emplace_back(std::to_string(id));
        for (int turn = 0, turns = 3 + random.below(3); turn < turns; ++turn) {
          std::string text;
          for (int pieces = random.below(5); pieces > 0; --pieces) {
            text +=
                any_of({"a", "\"", ",", ";", "|", "a\tb", "a\nb", "é", "’", "NA", "[1]", "=😀"});
          }
          dialogue.utterances.push_back({any_of({"Zoë", "7", "O'Neil, Jr."}), text,
                                         turn < 3 ? std::optional(turn) : std::nullopt});
        }
      }
    }
    return dataset;
  }

  std::string retype(std::string name) {
    name = maybe() ? boost::to_upper_copy(name) : name;
    name = maybe() ? replace_all_copy(name, " ", "  ") : name;
    return any_of<std::string>({"", " ", "\u00a0"}) + name + any_of({"", " "});
  }

  // The header comes first, and the columns in any order.
  std::vector<Row> lay_out(const Dataset& dataset) {
    std::vector<Row> rows{{retype(any_of({"dialogue", "Dialogue ID", "conversationId"})),
                           retype("speaker"), retype(any_of({"text", "utterance"})),
                           retype(any_of({"label", "emotion"})), retype("split"), "note"}};
    for (const Split split : all_splits) {
      for (const auto& [id, utterances] : dataset[split]) {
        for (const auto& [speaker, text, label] : utterances) {
          rows.push_back({id, speaker, text, label ? retype(dataset.labels[*label]) : "",
                          retype(std::string(name_of(split))), any_of({"", "see \"above\""})});
        }
      }
    }
    const std::uint64_t order = random.bits();
    const bool decomposes = maybe();
    for (Row& row : rows) {
      Random(order).shuffle(row);
      for (std::string& cell : row) {
        cell = decomposes ? replace_all_copy(replace_all_copy(cell, "é", "e\u0301"), "è", "e\u0300")
                          : cell;
      }
    }
    return rows;
  }

  std::string as_delimited(const std::vector<Row>& rows) {
    const std::string delimiter = any_of({",", ";", "\t", "|"});
    const bool quotes_all = maybe();
    std::string text = any_of({"", "Exported on 9 March\n", "\"Talks\", 2nd draft;\n\n"});
    for (Row row : rows) {
      for (std::string& cell : row) {
        if (quotes_all || cell.find_first_of("\"\n" + delimiter) != std::string::npos) {
          cell = '"' + replace_all_copy(cell, "\"", "\"\"") + '"';
        }
      }
      text += fmt::format("{}\n", fmt::join(row, delimiter));
      text += any_of<std::string>({"", "", "\n", delimiter + delimiter + "\n"});
    }
    return text;
  }

  std::string as_json(const std::vector<Row>& rows) {
    Json objects;
    std::string lines;
    for (const Row& row : std::span(rows).subspan(1)) {
      Json object;
      for (std::size_t column = 0; column < row.size(); ++column) {
        if (!row[column].empty() || maybe()) {
          object[rows[0][column]] = row[column].empty() ? Json() : Json(row[column]);
        }
      }
      lines += object.dump(-1, ' ', /*ensure_ascii=*/maybe()) + any_of({"\n", "\n\n"});
      objects.push_back(object);
    }
    return maybe() ? lines : dump_json(objects, any_of({-1, 2}));
  }

  // With its name.
  std::pair<std::string, std::string> save(const Dataset& dataset) {
    const bool is_json = maybe();
    std::string bytes = is_json ? as_json(lay_out(dataset)) : as_delimited(lay_out(dataset));
    bytes = any_of({"", "\ufeff"}) + replace_all_copy(bytes, "\n", any_of({"\n", "\r\n", "\r"}));
    const std::string name = is_json ? "talk.jsonl" : "talk.csv";
    return any_of<std::pair<std::string, std::string>>(
        {{bytes, name},
         {bytes, "no-extension"},
         {gzip(bytes), name + ".gz"},
         {zip({{"données/" + name, bytes}}), "x.zip"}});
  }

  Random random{1};
};

TEST_F(Saving, ChangesNothing) {
  for (int round = 0; round < 400 && !HasFailure(); ++round) {
    const Dataset dataset = random_dataset();
    const auto [bytes, name] = save(dataset);
    SCOPED_TRACE(fmt::format("round {}, {}", round, name));
    EXPECT_EQ(serialize_dataset(read(bytes, {}, name).dataset), serialize_dataset(dataset));
  }
}

TEST_F(Saving, AnyDamageIsAtWorstRefused) {
  for (int round = 0; round < 600; ++round) {
    auto [bytes, name] = save(random_dataset());
    const std::size_t place = random.below(bytes.size());
    bytes.replace(place, maybe() ? random.below(3) : bytes.size(),
                  any_of({"", "\"", "\n", "}", "\xff"}));
    EXPECT_NO_THROW(refusal_of([&] { read(bytes, {}, name); })) << "round " << round;
  }
}

}  // namespace
}  // namespace emosweep
