// Telling whether a file is still as it was, without keeping its bytes.
#pragma once

#include <cstdint>
#include <string_view>

namespace tw {

/// Proof against accidents, not against forgery.
struct Digest {
    std::uint64_t size = 0;
    std::uint64_t crc = 0;

    friend bool operator==(Digest, Digest) = default;
};

Digest digest_of(std::string_view bytes);

}  // namespace tw
