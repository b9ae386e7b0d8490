#include "cli/doctor/knock.h"

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

namespace emosweep::cli {

namespace asio = boost::asio;

std::vector<std::optional<std::string>> knock(const std::vector<Meeting>& doors) {
  std::vector<std::optional<std::string>> silences(doors.size());
  asio::thread_pool pool(std::clamp<std::size_t>(doors.size(), 1, 128));
  for (std::size_t index = 0; index < doors.size(); ++index) {
    asio::post(pool, [&door = doors[index], &silence = silences[index]] {
      asio::ip::tcp::iostream stream;
      stream.expires_after(std::chrono::seconds(5));
      stream.connect(door.host, std::to_string(door.port));
      if (stream.get() == EOF) {
        const bool is_late = stream.error() == asio::error::timed_out ||
                             stream.error() == asio::error::operation_aborted;
        silence = is_late ? "no answer in 5 seconds" : stream.error().message();
      }
    });
  }
  pool.join();
  return silences;
}

}  // namespace emosweep::cli
