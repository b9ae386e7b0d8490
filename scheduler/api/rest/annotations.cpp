#include "scheduler/api/rest/annotations.h"

#include <algorithm>

#include "common/base/words.h"

namespace emosweep {
namespace {

constexpr int max_tags = 32;
constexpr int max_tag_length = 64;
constexpr int max_note_length = 10'000;

std::int64_t count_characters(const std::string& utf8) {
  return std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
}

std::vector<std::string> read_tags(const Json& given) {
  if (given.size() > max_tags) {
    throw InputError("there are at most {} tags, not {}", max_tags, given.size());
  }
  std::vector<std::string> tags;
  for (const std::string& tag : given.get<std::vector<std::string>>()) {
    if (tag.empty() || count_characters(tag) > max_tag_length) {
      throw InputError("a tag has 1 to {} characters, unlike {}", max_tag_length, quote(tag));
    }
    if (!std::ranges::contains(tags, tag)) {
      tags.push_back(tag);
    }
  }
  return tags;
}

}  // namespace

void from_json(const Json& json, Annotation& annotation) {
  for (const auto& [key, value] : json.get<Json::object_t>()) {
    if (key == "tags") {
      annotation.tags = read_tags(value);
    } else if (key == "note") {
      annotation.note = value.get<std::string>();
    } else if (key == "starred") {
      annotation.starred = value.get<bool>();
    } else if (key == "archived") {
      annotation.archived = value.get<bool>();
    } else {
      throw InputError("unknown key {}; {}", quote(key),
                       suggest(key, {"tags", "note", "starred", "archived"}));
    }
  }
  if (const auto length = count_characters(annotation.note.value_or(""));
      length > max_note_length) {
    throw InputError("a note has at most {} characters, not {}", max_note_length, length);
  }
}

void Annotation::store(Transaction& transaction, SweepId sweep) const {
  transaction.rows("annotation_add", sweep, nullptr);
  transaction.rows("annotation_change", sweep, tags, note, starred, archived);
}

void Annotation::store(Transaction& transaction, JobId job) const {
  if (archived) {
    throw InputError("a job is archived with its sweep");
  }
  transaction.rows("annotation_add", nullptr, job);
  transaction.rows("annotation_change", job, tags, note, starred, nullptr);
  if (starred == false) {
    transaction.rows("result_sift_again", job);
  }
}

}  // namespace emosweep
