#include "common/formats/records.h"

#include <simdjson.h>

#include "common/base/error.h"
#include "common/formats/limits.h"
#include "common/formats/text.h"

namespace emosweep {
namespace {

namespace json = simdjson::ondemand;

char first_mark(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first == std::string_view::npos ? ' ' : text[first];
}

Record::Field read_field(std::string_view key, json::value value) {
  const std::string_view token = value.raw_json_token();
  if (token.starts_with('"')) {
    return {key, value.get_string()};
  }
  if (token.starts_with('[') || token.starts_with('{')) {
    return {key, value.raw_json(), true};
  }
  const std::string_view word = trim(token);
  if (word == "null" || word == "NaN") {
    return {key};
  }
  if (word != "true" && word != "false") {
    value.get_double().value();  // Refuses what is no number.
  }
  return {key, word};
}

class RecordReader {
 public:
  RecordReader(Source& source, const std::function<void(const Record&)>& take)
      : source_(source), take_(take) {
    source.bytes.reserve(source.bytes.size() + simdjson::SIMDJSON_PADDING);
  }

  void read_lines() {
    for (Lines lines(source_.bytes); lines.next();) {
      record_.number = lines.number();
      read_document(lines.text(), fmt::format("{}:{}", source_.name, lines.number()),
                    [&](json::document& document) { read_object(document.get_object()); });
    }
  }

  void read_array() {
    read_document(source_.bytes, source_.name, [&](json::document& document) {
      for (int index = 0; json::value element : document.get_array()) {
        if (element.type() != json::json_type::array) {
          ++record_.number;
          record_.group.reset();
          read_object(element.get_object());
          continue;
        }
        record_.group = index++;
        for (json::value inner : element.get_array()) {
          ++record_.number;
          read_object(inner.get_object());
        }
      }
    });
  }

 private:
  void read_document(std::string_view text, const std::string& place, const auto& read) {
    const int before = record_.number;
    try {
      const std::size_t room = source_.bytes.capacity() - (text.data() - source_.bytes.data());
      json::document document = parser_.iterate(text.data(), text.size(), room);
      read(document);
      if (!document.at_end()) {
        throw simdjson::simdjson_error(simdjson::TRAILING_CONTENT);
      }
    } catch (const simdjson::simdjson_error& error) {
      throw InputError("{}{}: not a whole JSON object for each row ({})", place,
                       record_.number > before ? fmt::format(", row {}", record_.number) : "",
                       error.what());
    }
  }

  void read_object(json::object object) {
    record_.fields.clear();
    for (json::field field : object) {
      if (record_.fields.size() == max_columns) {
        throw InputError("{}: an object has more than {} keys", source_.name, max_columns);
      }
      const std::string_view key = field.unescaped_key();
      record_.fields.push_back(read_field(key, field.value()));
    }
    take_(record_);
  }

  Source& source_;
  const std::function<void(const Record&)>& take_;
  json::parser parser_;
  Record record_;
};

}  // namespace

bool opens_as_json(std::string_view text) {
  return first_mark(text) == '{' || opens_as_json_array(text);
}

bool opens_as_json_array(std::string_view text) {
  return first_mark(text) == '[';
}

void read_records(Source& source, const std::function<void(const Record&)>& take) {
  RecordReader reader(source, take);
  opens_as_json_array(source.bytes) ? reader.read_array() : reader.read_lines();
}

}  // namespace emosweep
