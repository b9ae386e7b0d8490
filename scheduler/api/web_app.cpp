#include "scheduler/api/web_app.h"

#include <algorithm>
#include <cctype>

namespace emosweep {
namespace {

namespace fs = std::filesystem;

constexpr auto policy =
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'";

std::string media_type_of(const fs::path& file) {
  static const std::map<std::string, std::string> types{{".css", "text/css; charset=utf-8"},
                                                        {".html", "text/html; charset=utf-8"},
                                                        {".js", "text/javascript; charset=utf-8"},
                                                        {".png", "image/png"},
                                                        {".svg", "image/svg+xml"},
                                                        {".woff2", "font/woff2"}};
  const auto found = types.find(file.extension());
  return found == types.end() ? "" : found->second;
}

// So that no path leads out of the folder.
bool is_plain_name(const std::string& segment) {
  return !segment.starts_with('.') && std::ranges::all_of(segment, [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '.' || letter == '-' || letter == '_';
  });
}

bool is_file(const fs::path& path) {
  std::error_code name_is_too_long;
  return fs::is_regular_file(path, name_is_too_long);
}

std::optional<fs::path> find_file(fs::path path, const Request& request) {
  for (const std::string& segment : request.segments) {
    if (!is_plain_name(segment)) {
      return std::nullopt;
    }
    path /= segment;
  }
  return is_file(path) ? std::optional(path) : std::nullopt;
}

}  // namespace

Response serve_web_app(const fs::path& folder, const Request& request) {
  if (!is_file(folder / "index.html")) {
    Response response = text_response(
        "emosweep is running, but its web app is not in share/emosweep/web beside its bin folder.\n"
        "`make build` builds it.\n",
        "text/plain");
    response.status = 404;
    return response;
  }
  // These have their contents' hash in their names.
  const bool is_asset = !request.segments.empty() && request.segments.front() == "assets";
  const auto found = find_file(folder, request);
  if (is_asset && !found) {
    throw HttpError(404, "the web app has no such file; reload the page");
  }
  const fs::path file = found.value_or(folder / "index.html");
  const fs::path packed = file.string() + ".gz";
  const bool sends_packed =
      request.header("accept-encoding").value_or("").contains("gzip") && is_file(packed);

  Response response = file_response(sends_packed ? packed : file, media_type_of(file));
  response.headers = {{"Cache-Control", is_asset ? "max-age=31536000, immutable" : "no-cache"},
                      {"Content-Security-Policy", policy},
                      {"Cross-Origin-Opener-Policy", "same-origin"},
                      {"Vary", "Accept-Encoding"}};
  if (sends_packed) {
    response.headers["Content-Encoding"] = "gzip";
  }
  return response;
}

}  // namespace emosweep
