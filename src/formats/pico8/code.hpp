// A cart's code, as the binary containers hold it: in PICO-8's own characters, and mostly compressed.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace tw::pico8 {

/// In UTF-8, as a `.p8` has it. Nothing if the compressed bytes are damaged.
std::optional<std::string> unpack_code(std::string_view packed);
/// Compressed only if it would not fit otherwise. Throws a Refusal if it does not fit even so.
std::string pack_code(std::string_view code, std::size_t room);

}  // namespace tw::pico8
