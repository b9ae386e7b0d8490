#include <functional>
#include <set>
#include <sstream>
#include <utility>

#include <yaml-cpp/emitfromevents.h>
#include <yaml-cpp/yaml.h>

#include "common/formats/text.h"
#include "common/spec/field.h"

namespace emosweep {
namespace {

// YAML::Load ignores whatever follows the first document, and YAML::LoadAll never returns if that
// is a stray comma.
void require_one_document(const std::string& text) {
  std::istringstream in(text);
  YAML::Parser parser(in);
  const auto next_document = [&] {
    YAML::Emitter out;
    YAML::EmitFromEvents events(out);
    return parser.HandleNextDocument(events) ? std::optional<std::string>(out.c_str())
                                             : std::nullopt;
  };
  next_document();
  // A file may end with `---`, which starts an empty one.
  if (next_document().value_or("~") != "~" || next_document()) {
    throw YAML::Exception(YAML::Mark(), "it has a second document, or stray text around the first");
  }
}

// yaml-cpp's own messages do not name the commonest slips.
std::string_view likely_slip(const std::string& text, const YAML::Mark& mark) {
  std::istringstream lines(text);
  std::string line;
  for (int number = 0; number <= mark.line && std::getline(lines, line); ++number) {
    if (line.starts_with("```")) {
      return "; leave out the lines of ```";
    }
  }
  return line.find('\t') < line.find_first_not_of(" \t") ? "; indent with spaces, not tabs" : "";
}

class Converter {
 public:
  using Locate = std::function<std::string(const YAML::Mark&)>;

  explicit Converter(Locate locate) : locate_(std::move(locate)) {}

  Field read(const std::string& text, const std::string& path) {
    try {
      const YAML::Node root = YAML::Load(text);
      require_one_document(text);
      return convert(root, {.place = locate_(root.Mark()), .path = path}, 0);
    } catch (const YAML::Exception& error) {
      throw InputError("{}: not valid YAML or JSON: {}{}", locate_(error.mark), error.msg,
                       likely_slip(text, error.mark));
    }
  }

 private:
  Field convert(const YAML::Node& node, Field field, int depth) {
    // A few aliases can stand for a document of any size.
    constexpr int max_depth = 32;
    constexpr std::size_t max_bytes = 64 << 20;
    bytes_ += sizeof(Field) + field.place.size() + field.path.size() + node.Scalar().size();
    if (depth > max_depth || bytes_ > max_bytes) {
      throw YAML::Exception(node.Mark(), "it is too large or too deeply nested");
    }
    if (node.IsScalar()) {
      field.kind = Field::Kind::scalar;
      field.scalar = node.Scalar();
      field.quoted = node.Tag() == "!";
    } else if (node.IsSequence()) {
      field.kind = Field::Kind::list;
      for (const YAML::Node& item : node) {
        field.children.push_back(
            convert(item, {.place = locate_(item.Mark()), .path = field.path}, depth + 1));
      }
    } else if (node.IsMap()) {
      field.kind = Field::Kind::map;
      add_entries(node, field, depth);
    }
    return field;
  }

  void add_entries(const YAML::Node& node, Field& map, int depth) {
    std::set<std::string> keys;
    std::vector<Field> merged;
    for (const auto& entry : node) {
      // YAML reads a bare `null` as no value, but as a key it is a name.
      const std::string key = entry.first.IsNull() ? "null" : entry.first.Scalar();
      const std::string path = map.path.empty() ? key : map.path + "." + key;
      Field child{.place = locate_(entry.first.Mark()), .path = path, .key = key};
      if (!keys.insert(key).second) {
        child.refuse("is given twice");
      }
      if (key == "<<") {
        child.path = map.path;
        Field sources = convert(entry.second, child, depth + 1);
        merged = sources.kind == Field::Kind::list ? sources.children : std::vector{sources};
      } else {
        map.children.push_back(convert(entry.second, child, depth + 1));
      }
    }
    for (const Field& source : merged) {
      for (const Field& entry : source.entries()) {
        if (keys.insert(entry.key).second) {
          map.children.push_back(entry);
        }
      }
    }
  }

  Locate locate_;
  std::size_t bytes_ = 0;
};

void emit(YAML::Emitter& out, const Field& field) {
  if (field.kind == Field::Kind::empty) {
    out << YAML::Null;
  } else if (field.kind == Field::Kind::scalar) {
    out << (field.quoted ? YAML::DoubleQuoted : YAML::Auto) << field.scalar;
  } else if (field.kind == Field::Kind::list) {
    out << YAML::Flow << YAML::BeginSeq;
    for (const Field& item : field.children) {
      emit(out, item);
    }
    out << YAML::EndSeq;
  } else {
    out << (field.children.empty() ? YAML::Flow : YAML::Block) << YAML::BeginMap;
    for (const Field& entry : field.children) {
      emit(out << YAML::Key << entry.key << YAML::Value, entry);
    }
    out << YAML::EndMap;
  }
}

}  // namespace

std::string Field::to_yaml() const {
  YAML::Emitter out;
  emit(out, *this);
  return std::string(out.c_str()) + "\n";
}

Field Field::parse(const std::string& text, const std::string& file) {
  const auto locate = [&](const YAML::Mark& mark) {
    return fmt::format("{}:{}", file, std::max(mark.line, 0) + 1);
  };
  return Converter(locate).read(respell(decode({file, text}, "UTF-8").bytes), "");
}

Field Field::parse_argument(const std::string& text, const std::string& place,
                            const std::string& path) {
  return Converter([&](const YAML::Mark&) { return place; }).read(text, path);
}

}  // namespace emosweep
