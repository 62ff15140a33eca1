#include "rom.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cart_file.hpp"
#include "sha1.hpp"

namespace tw::pico8 {

namespace {

constexpr std::size_t checksum_address = 0x8006;
constexpr std::size_t checksum_size = 20;

/// Rows of hex digits, leaving out the zeros at the end.
List hex_rows(std::span<const std::uint8_t> bytes, std::size_t per_row) {
    while (!bytes.empty() && bytes.back() == 0) bytes = bytes.first(bytes.size() - 1);
    List rows;
    for (std::size_t at = 0; at < bytes.size(); at += per_row) {
        std::string row;
        for (const std::uint8_t byte : bytes.subspan(at, std::min(per_row, bytes.size() - at)))
            row += fmt::format("{:02x}", byte);
        rows.emplace_back(std::move(row));
    }
    return rows;
}

/// What `export -t` writes: the compressed code and nothing else.
bool is_code_alone(std::string_view bytes) {
    using namespace std::string_view_literals;
    return bytes.size() <= Rom::size - Rom::code_address &&
           (bytes.starts_with("\0pxa"sv) || bytes.starts_with(":c:\0"sv));
}

Rom rom_of(std::string_view bytes) {
    std::vector<std::uint8_t> memory(is_code_alone(bytes) ? Rom::code_address : 0);
    memory.append_range(bytes);
    return Rom(std::move(memory));
}

/// The `.p8.rom` container.
class RomCart final : public CartFile {
public:
    RomCart(std::string bytes, const std::string& name) : bytes_(std::move(bytes)), rom_(rom_of(bytes_)) {
        cart_ = rom_.cart();
        version_ = rom_.version();
        if (bytes_.size() < Rom::size && !is_code_alone(bytes_))
            faults_.push_back(
                {Severity::warning,
                 "short-rom",
                 {name},
                 fmt::format("the file has {} of a cart's {} bytes; the rest counts as 0", bytes_.size(), Rom::size)});
    }

    std::string encode(const Cart& edited) const override {
        if (edited == cart_) return bytes_;
        const Rom rom = rom_.with(edited);
        return {rom.bytes().begin(), rom.bytes().end()};
    }

    Properties other_parts() const override { return rom_.other_parts(); }

private:
    std::string bytes_;
    Rom rom_;
};

}  // namespace

Rom::Rom(std::vector<std::uint8_t> bytes) : bytes_(std::move(bytes)) { bytes_.resize(std::max(bytes_.size(), size)); }

Cart Rom::cart() const {
    Cart cart;
    std::copy_n(bytes_.begin(), cart.memory.size(), cart.memory.begin());
    return cart;
}

std::span<const std::uint8_t> Rom::stored_checksum() const {
    if (bytes_.size() < checksum_address + checksum_size) return {};
    const auto stored = std::span(bytes_).subspan(checksum_address, checksum_size);
    return stored.first(std::ranges::any_of(stored, std::identity{}) ? checksum_size : 0);
}

bool Rom::matches_checksum() const {
    return stored_checksum().empty() || std::ranges::equal(stored_checksum(), sha1(std::span(bytes_).first(size)));
}

Properties Rom::other_parts() const {
    const auto part = [&](std::size_t begin, std::size_t end) { return std::span(bytes_).subspan(begin, end - begin); };
    return {{"code", hex_rows(part(code_address, size), 64)},
            {"sfx", hex_rows(part(0x3200, code_address), 68)},
            {"music", hex_rows(part(0x3100, 0x3200), 4)}};
}

Rom Rom::with(const Cart& cart) const {
    Rom changed = *this;
    std::ranges::copy(cart.memory, changed.bytes_.begin());
    if (changed.bytes_ != bytes_ && !stored_checksum().empty())
        std::ranges::copy(sha1(std::span(changed.bytes_).first(size)), changed.bytes_.begin() + checksum_address);
    return changed;
}

std::unique_ptr<CartFile> read_rom_cart(std::string bytes, const std::string& name) {
    return std::make_unique<RomCart>(std::move(bytes), name);
}

}  // namespace tw::pico8
