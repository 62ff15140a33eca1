#include <tilewright/core/digest.hpp>

#include <isa-l/crc64.h>

namespace tw {

Digest digest_of(std::string_view bytes) {
    return {bytes.size(), crc64_ecma_refl(0, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size())};
}

}  // namespace tw
