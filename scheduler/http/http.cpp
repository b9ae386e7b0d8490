#include "scheduler/http/http.h"

#include <utility>

#include "common/files/http_client.h"

namespace emosweep {

Response text_response(std::string text, std::string media_type) {
  return {.content{std::in_place_type<Text>, Text{std::move(text)}},
          .media_type = std::move(media_type)};
}

Response file_response(std::filesystem::path file, std::string media_type) {
  return {.content{std::in_place_type<std::filesystem::path>, std::move(file)},
          .media_type = std::move(media_type)};
}

Response as_download(Response response, std::string_view name) {
  response.headers["Content-Disposition"] = "attachment; filename*=UTF-8''" + escape_segment(name);
  return response;
}

}  // namespace emosweep
