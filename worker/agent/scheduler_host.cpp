#include "worker/agent/scheduler_host.h"

#include <boost/url/parse.hpp>

#include "common/base/error.h"
#include "common/base/words.h"

namespace emosweep {

std::string scheduler_host(const std::string& url) {
  const auto parsed = boost::urls::parse_uri(url);
  if (!parsed || !parsed->scheme().starts_with("http") || parsed->host().empty()) {
    throw InputError("{} is not an address such as http://host:8470", quote(url));
  }
  return parsed->host_address();
}

}  // namespace emosweep
