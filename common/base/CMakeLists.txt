emosweep_library(base PUBLIC nlohmann_json::nlohmann_json fmt::fmt Threads::Threads)
target_precompile_headers(base PRIVATE
  <algorithm> <chrono> <condition_variable> <filesystem> <fstream> <functional> <map> <mutex>
  <optional> <ranges> <set> <span> <string> <thread> <unordered_map> <variant> <vector>
  <fmt/format.h> <fmt/ranges.h> <nlohmann/json.hpp>)
