// Reading little-endian binary files without running past their end.
#pragma once

#include <bit>
#include <cstring>
#include <string>
#include <string_view>

#include <tilewright/core/finding.hpp>

namespace tw {

static_assert(std::endian::native == std::endian::little, "pixels and binary formats assume a little-endian processor");

/// Throws a Refusal that names the file and the byte when the data ends early.
class ByteReader {
public:
    ByteReader(std::string_view bytes, std::string file) : bytes_(bytes), file_(std::move(file)) {}

    std::size_t offset() const { return offset_; }
    std::size_t remaining() const { return bytes_.size() - offset_; }
    Place place() const { return {.file = file_, .byte = offset_}; }

    std::string_view take(std::size_t count) {
        if (count > remaining()) refuse_truncated();
        offset_ += count;
        return {bytes_.data() + offset_ - count, count};
    }

    template <class T>
    T read() {
        T value;
        std::memcpy(&value, take(sizeof value).data(), sizeof value);
        return value;
    }

private:
    [[noreturn]] void refuse_truncated() const {
        refuse("truncated", place(), "the file ends in the middle of its data",
               "Restore it from a backup, or save it again.");
    }

    std::string_view bytes_;
    std::string file_;
    std::size_t offset_ = 0;
};

/// Appends the little-endian bytes of a number.
template <class T>
void append_bytes(std::string& out, T value) {
    out.append(reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace tw
