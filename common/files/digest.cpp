#include "common/files/digest.h"

#include <array>
#include <fstream>
#include <memory>

#include <openssl/evp.h>

#include "common/base/words.h"

namespace emosweep {
namespace {

class Hasher {
 public:
  Hasher() { invariant(EVP_DigestInit(context_.get(), EVP_sha256()) == 1, "OpenSSL has SHA-256"); }

  void add(std::string_view bytes) { EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()); }

  Digest finish() {
    std::array<unsigned char, 32> bits{};
    EVP_DigestFinal(context_.get(), bits.data(), nullptr);
    return Digest::parse(fmt::format("{:02x}", fmt::join(bits, "")));
  }

 private:
  std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context_{EVP_MD_CTX_new(),
                                                                   EVP_MD_CTX_free};
};

}  // namespace

Digest Digest::of(std::string_view bytes) {
  Hasher hasher;
  hasher.add(bytes);
  return hasher.finish();
}

Digest Digest::of_file(const std::filesystem::path& path) {
  Hasher hasher;
  std::ifstream in(path, std::ios::binary);
  std::string buffer(1 << 18, '\0');
  while (in.read(buffer.data(), std::ssize(buffer)).gcount() > 0) {
    hasher.add(std::string_view(buffer).substr(0, in.gcount()));
  }
  if (!in.eof() || in.bad()) {
    throw Error("cannot read {}", path.string());
  }
  return hasher.finish();
}

bool Digest::is_one(std::string_view hex) {
  return hex.size() == Digest().hex_.size() &&
         hex.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

Digest Digest::parse(std::string_view hex) {
  Digest digest;
  if (!is_one(hex)) {
    throw InputError("{} is not a SHA-256 digest in lower-case hex", quote(hex));
  }
  digest.hex_ = hex;
  return digest;
}

void to_json(Json& json, const Digest& digest) {
  json = digest.hex();
}

void from_json(const Json& json, Digest& digest) {
  digest = Digest::parse(json.get<std::string>());
}

}  // namespace emosweep
