#include <tilewright/formats/celeste/map_tree.hpp>

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include <tilewright/world/record.hpp>

#include "binary.hpp"

namespace tw::celeste {

namespace {

Stored smallest_whole(std::int32_t number) {
    return std::in_range<std::uint8_t>(number)   ? Stored::byte
           : std::in_range<std::int16_t>(number) ? Stored::int16
                                                 : Stored::int32;
}

Stored inner_text_type(std::string_view text) {
    if (text.empty()) return Stored::table_text;
    const bool ascii = std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
    const std::size_t packed = pack_runs(text).size();
    return ascii && packed < text.size() && packed <= most_count ? Stored::run_text : Stored::text;
}

}  // namespace

Value Attribute::value() const {
    if (is_text()) return text;
    if (type == Stored::boolean) return bits != 0;
    if (type != Stored::real) return bits;
    // By way of its shortest digits, so that 0.05 is not shown as 0.05000000074505806.
    const auto number = parse_number<double>(fmt::format("{}", std::bit_cast<float>(bits)));
    return number ? plain_number(*number) : Value();
}

const Attribute* Element::find(std::string_view key) const {
    const auto found = std::ranges::find(attributes, key, &Attribute::key);
    return found == attributes.end() ? nullptr : &*found;
}

std::string_view Element::text(std::string_view key) const {
    const Attribute* found = find(key);
    return found ? std::string_view(found->text) : std::string_view();
}

std::optional<double> Element::number(std::string_view key) const {
    const Attribute* found = find(key);
    if (!found) return std::nullopt;
    return found->is_text() ? parse_number<double>(found->text) : found->value().number();
}

std::optional<bool> Element::flag(std::string_view key) const {
    const Attribute* found = find(key);
    if (!found) return std::nullopt;
    return found->is_text() ? same_name(found->text, "true") : found->bits != 0;
}

const Element* Element::child(std::string_view child_name) const {
    const auto found = std::ranges::find(children, child_name, &Element::name);
    return found == children.end() ? nullptr : &*found;
}

Element& Element::ensure_child(std::string_view child_name) {
    const auto found = std::ranges::find(children, child_name, &Element::name);
    return found == children.end() ? children.emplace_back(Element{std::string(child_name)}) : *found;
}

Element& Element::set(std::string_view key, const Value& value) {
    const auto found = std::ranges::find(attributes, key, &Attribute::key);
    Attribute& attribute = found == attributes.end() ? attributes.emplace_back(Attribute{std::string(key)}) : *found;
    attribute.text.clear();
    if (const bool* on = value.get<bool>()) {
        attribute.type = Stored::boolean;
        attribute.bits = *on ? 1 : 0;
    } else if (const auto real = value.number()) {
        const bool whole = *real == std::floor(*real) && std::abs(*real) <= std::numeric_limits<std::int32_t>::max();
        attribute.bits =
            whole ? static_cast<std::int32_t>(*real) : std::bit_cast<std::int32_t>(static_cast<float>(*real));
        attribute.type = whole ? smallest_whole(attribute.bits) : Stored::real;
    } else {
        if (const auto* words = value.get<std::string>()) attribute.text = *words;
        attribute.type = key == "innerText" ? inner_text_type(attribute.text) : Stored::table_text;
    }
    return *this;
}

}  // namespace tw::celeste
