#include "rom.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "code.hpp"
#include "sha1.hpp"
#include "sound.hpp"

namespace tw::pico8 {

namespace {

constexpr std::size_t checksum_address = 0x8006;
constexpr std::size_t checksum_size = 20;

/// What `export -t` writes: the code and nothing else. Memory is all but sure to hold a zero.
bool is_code_alone(std::string_view bytes) {
    using namespace std::string_view_literals;
    return bytes.size() <= Rom::size - Rom::code_address &&
           (bytes.starts_with("\0pxa"sv) || bytes.starts_with(":c:\0"sv) || !bytes.contains('\0'));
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

    std::string encode(const CartContent& edited) const override {
        const Rom rom = rom_.with(edited);
        if (rom.bytes() == rom_.bytes()) return bytes_;
        return {rom.bytes().begin(), rom.bytes().end()};
    }

    std::vector<CartPart> parts() const override { return rom_.parts(); }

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

std::vector<CartPart> Rom::parts() const {
    const std::optional<std::string> code =
        unpack_code(std::string(bytes_.begin() + code_address, bytes_.begin() + size));
    std::vector<CartPart> all = read_row_parts(bytes_, !code);
    if (code) all.insert(all.begin(), {"lua", std::string(without_blank_end(*code))});
    return all;
}

Rom Rom::with(const CartContent& content) const {
    Rom changed = *this;
    std::ranges::copy(content.cart.memory, changed.bytes_.begin());
    if (bytes_.size() > size) changed.bytes_[size] = static_cast<std::uint8_t>(content.version);
    write_row_parts(changed.bytes_, content.parts);
    if (const auto code = std::ranges::find(content.parts, "lua", &CartPart::name);
        code != content.parts.end() && *code != parts().front()) {
        std::string packed = pack_code(code->text + '\n', size - code_address);
        packed.resize(size - code_address);
        std::ranges::copy(packed, &changed.bytes_[code_address]);
    }
    if (changed.bytes_ != bytes_ && !stored_checksum().empty())
        std::ranges::copy(sha1(std::span(changed.bytes_).first(size)), changed.bytes_.begin() + checksum_address);
    return changed;
}

std::unique_ptr<CartFile> read_rom_cart(std::string bytes, const std::string& name) {
    return std::make_unique<RomCart>(std::move(bytes), name);
}

}  // namespace tw::pico8
