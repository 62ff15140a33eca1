// Aseprite files, put together chunk by chunk.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <tilewright/core/byte_reader.hpp>
#include <tilewright/core/image.hpp>

namespace tw::test::ase {

using Byte = std::uint8_t;
using Word = std::uint16_t;

template <class... T>
std::string fields(T... values) {
    std::string bytes;
    (append_bytes(bytes, values), ...);
    return bytes;
}

inline std::string words(std::initializer_list<int> values) {
    std::string bytes;
    for (const int value : values) append_bytes(bytes, static_cast<Word>(value));
    return bytes;
}

inline std::string zeros(std::size_t count) { return {std::string(count, '\0')}; }
inline std::string sized(const std::string& body) { return fields(static_cast<int>(body.size()) + 4) + body; }
inline std::string chunk(int type, const std::string& data) { return sized(words({type}) + data); }
inline std::string text(const std::string& name) { return words({static_cast<int>(name.size())}) + name; }

/// A zlib stream of one stored block.
inline std::string stored(const std::string& bytes) {
    std::uint32_t low = 1;
    std::uint32_t high = 0;
    for (const char c : bytes) {
        low = (low + static_cast<Byte>(c)) % 65521;
        high = (high + low) % 65521;
    }
    const int size = static_cast<int>(bytes.size());
    return "\x78\x01\x01" + words({size, ~size}) + bytes + fields(std::byteswap(high << 16 | low));
}

inline std::string rgba(const Image& image) {
    return {reinterpret_cast<const char*>(image.pixels().data()), image.pixels().size_bytes()};
}

struct LayerSettings {
    int flags = 1;
    int kind = 0;
    int level = 0;
    int mode = 0;
    Byte opacity = 255;
};

inline std::string layer(LayerSettings s = {}) {
    return chunk(0x2004, words({s.flags, s.kind, s.level, 0, 0, s.mode, s.opacity, 0}) + text("a") + zeros(4));
}

inline std::string cel(int layer_number, int kind, const std::string& data, Point at = {}, int z = 0) {
    return chunk(0x2005, words({layer_number, at.x, at.y}) + '\xff' + words({kind, z}) + zeros(5) + data);
}

inline std::string cel(int layer_number, const Image& image, Point at = {}, int z = 0) {
    return cel(layer_number, 2, words({image.width(), image.height()}) + stored(rgba(image)), at, z);
}

/// Frame n lasts 100 (n + 1) ms.
inline std::string file(Size size, const std::vector<std::vector<std::string>>& frames, int depth = 32, int flags = 1) {
    std::string body = words({0xa5e0, static_cast<int>(frames.size()), size.width, size.height, depth, flags, 0});
    body.resize(124);
    for (int duration = 0; const std::vector<std::string>& chunks : frames) {
        std::string frame = words({0xf1fa, static_cast<int>(chunks.size()), duration += 100, 0, 0, 0});
        for (const std::string& one : chunks) frame += one;
        body += sized(frame);
    }
    return sized(body);
}

}  // namespace tw::test::ase
