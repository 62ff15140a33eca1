// Any data as a Value, which data_writing.cpp turns back into data.
#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "data_file.hpp"

namespace tw::rpg {

namespace {

std::string in_hex(std::string_view bytes) {
    std::string text = "0x";
    for (const unsigned char byte : bytes) text += fmt::format("{:02x}", byte);
    return text;
}

}  // namespace

void sort_fields(Properties& fields) {
    const auto comes_first = [](const Property& a, const Property& b) {
        const auto order = [](std::string_view name) { return std::pair(name != "class" && name != "id", name); };
        return order(a.name) < order(b.name);
    };
    if (std::adjacent_find(fields.begin(), fields.end(), std::not_fn(comes_first)) == fields.end()) return;
    // Of two fields of one name the last wins, in Ruby and in JavaScript.
    std::reverse(fields.begin(), fields.end());
    std::stable_sort(fields.begin(), fields.end(), comes_first);
    const auto same = [](const Property& a, const Property& b) { return a.name == b.name; };
    fields.erase(std::unique(fields.begin(), fields.end(), same), fields.end());
}

ValueReader::ValueReader(const DataFile& file) : file_(&file), allowance_((1UZ << 20) + 4 * file.size_) {}

void ValueReader::spend(std::size_t values) {
    if (values > allowance_)
        refuse("too-large", {file_->file().display()}, "the file's links repeat its values millions of times");
    allowance_ -= values;
}

Value ValueReader::operator()(Datum datum) {
    spend(1);
    const marshal::Tree* tree = datum.tree();
    const bool is_branch = datum.is_list() || datum.is_object();
    if (!tree && !is_branch) return datum.json_.to_value();
    if (tree) datum.id_ = tree->inner(datum.id_);
    if (tree && tree->children(datum.id_).empty() && !is_branch) return of_marshal(datum);
    if (tree && std::ranges::contains(open_, datum.id_))
        return Properties{{"class", "(the value that holds this one)"}};
    if (open_.size() > limits::nesting)
        refuse("too-large", datum.place(), fmt::format("values are nested more than {} deep", limits::nesting));

    open_.push_back(datum.id_);
    Value value;
    if (datum.is_list()) {
        List items;
        for (const Datum item : datum.items()) items.push_back((*this)(item));
        value = std::move(items);
    } else if (datum.is_object()) {
        Properties fields;
        if (tree) fields.push_back({"class", datum.ruby_class()});
        spend(datum.ruby_class().size() / 32);
        for (Datum::Member& member : datum.members()) {
            spend(member.name.size() / 32);
            fields.push_back({std::move(member.name), (*this)(member.value)});
        }
        sort_fields(fields);
        value = std::move(fields);
    } else {
        value = of_marshal(datum);
    }
    open_.pop_back();
    return value;
}

Value ValueReader::of_marshal(Datum datum) {
    using marshal::Tag;
    const marshal::Tree& tree = *datum.tree();
    const marshal::Node& node = tree.node(datum.id_);
    const std::string_view bytes = tree.bytes(datum.id_);
    spend(bytes.size() / 32);
    switch (node.tag) {
        case Tag::nil: return {};
        case Tag::yes: return true;
        case Tag::no: return false;
        case Tag::integer: return node.value;
        case Tag::string: return bytes;
        case Tag::symbol: return Properties{{"class", "Symbol"}, {"name", bytes}};
        case Tag::opaque: return of_opaque(datum);
        case Tag::real: {
            const auto number = parse_number<double>(bytes.substr(0, bytes.find('\0')));
            return number ? Value(*number) : of_other(datum);
        }
        case Tag::hash: {
            const auto children = tree.children(datum.id_);
            List entries;
            for (std::size_t i = 1; i < children.size(); i += 2)
                entries.emplace_back(List{(*this)({file_, {}, children[i - 1]}), (*this)({file_, {}, children[i]})});
            return Properties{{"class", "Hash"}, {"entries", std::move(entries)}};
        }
        default: return of_other(datum);
    }
}

Value ValueReader::of_opaque(Datum datum) {
    const marshal::Tree& tree = *datum.tree();
    const std::string_view owner = tree.bytes(tree.children(datum.id_)[0]);
    const std::string_view bytes = tree.bytes(tree.children(datum.id_)[1]);
    spend((owner.size() + bytes.size()) / 2);
    if (const auto table = table_in(tree, datum.id_))
        return Properties{{"class", owner},
                          {"size", List(table->size.begin(), table->size.end())},
                          {"values", List(table->values.begin(), table->values.end())}};
    std::array<double, 4> channels{};
    if ((owner != "Color" && owner != "Tone") || bytes.size() != sizeof channels) return of_other(datum);
    std::memcpy(channels.data(), bytes.data(), sizeof channels);
    if (!std::ranges::all_of(channels, [](double channel) { return std::isfinite(channel); })) return of_other(datum);
    return Properties{{"class", owner}, {"channels", List(channels.begin(), channels.end())}};
}

/// What no RPG Maker writes can be compared and kept, but not written anew.
Value ValueReader::of_other(Datum datum) {
    const marshal::Tree& tree = *datum.tree();
    const marshal::Node& node = tree.node(datum.id_);
    List parts;
    if (node.extra != 0) parts.emplace_back(static_cast<int>(node.extra));
    if (!tree.bytes(datum.id_).empty()) parts.emplace_back(in_hex(tree.bytes(datum.id_)));
    for (const marshal::Id child : tree.children(datum.id_)) parts.push_back((*this)({file_, {}, child}));
    const char tag = node.tag == marshal::Tag::payload ? 'u' : static_cast<char>(node.tag);
    return Properties{{"class", fmt::format("(Marshal {})", tag)}, {"parts", std::move(parts)}};
}

}  // namespace tw::rpg
