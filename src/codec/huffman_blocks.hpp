// Tokens to deflate blocks, each with codes of its own.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "token.hpp"

namespace tw {

/// Blocks do not end on a byte, so some bits wait here for the next one.
class HuffmanBlocks {
public:
    void write(std::span<const Token> tokens, std::string& out);
    /// Ends on a byte, with an empty stored block.
    void finish(std::string& out);

private:
    std::uint64_t waiting_ = 0;
    std::uint32_t waiting_count_ = 0;
};

}  // namespace tw
