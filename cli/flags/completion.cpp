// What the scripts in deploy/completions ask at each press of Tab.

#include <iostream>
#include <ranges>
#include <span>

#include "cli/flags/subjects.h"
#include "cli/output.h"

namespace emosweep::cli {
namespace {

void offer(const std::string& word, const std::string& description) {
  print_line(word + '\t' + description);
}

// CLI::IsMember shows them only in the name of the type, as in TEXT:{auto,gpu,cpu}.
void offer_choices(const CLI::Option& option) {
  const std::string type = option.get_type_name();
  const size_t open = type.find('{');
  if (open == std::string::npos) {
    return;
  }
  const std::string choices = type.substr(open + 1, type.find('}') - open - 1);
  for (const auto choice : std::views::split(choices, ',')) {
    offer({choice.begin(), choice.end()}, option.get_description());
  }
}

void offer_next(const CLI::App& root, std::span<const std::string> before, bool wants_flag) {
  const CLI::App* command = &root;
  const CLI::Option* flag = nullptr;
  for (const std::string& word : before) {
    flag = word.starts_with('-') ? command->get_option_no_throw(word) : nullptr;
    if (const CLI::App* next = command->get_subcommand_no_throw(word)) {
      command = next;
    }
  }
  if (flag != nullptr && flag->get_items_expected_max() > 0) {
    offer_choices(*flag);
  } else if (wants_flag) {
    for (const CLI::Option* option : flags_of(*command)) {
      offer(option->get_name(), option->get_description());
    }
  } else {
    for (const CLI::App* next : subcommands_of(*command)) {
      offer(next->get_name(), next->get_description());
    }
  }
}

}  // namespace

// Reads the words after `emosweep`, one on a line, the last of them unfinished. Prints what may
// stand there, each with a tab and its description, and leaves it to the shell to narrow them.
void add_completion(Program& program) {
  program.root().add_subcommand("complete")->group("")->callback([&program] {
    std::vector<std::string> words;
    for (std::string word; std::getline(std::cin, word);) {
      words.push_back(word);
    }
    if (!words.empty()) {
      offer_next(program.root(), std::span(words).first(words.size() - 1),
                 words.back().starts_with('-'));
    }
  });
}

}  // namespace emosweep::cli
