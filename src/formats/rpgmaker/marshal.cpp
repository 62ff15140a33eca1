#include "marshal.hpp"

#include <algorithm>
#include <array>

namespace tw::marshal {

namespace {

/// Which child a wrapper or a link stands for.
std::optional<std::size_t> wrapped_index(Tag tag) {
    if (tag == Tag::attributed || tag == Tag::link || tag == Tag::symbol_link) return 0;
    if (tag == Tag::subclass || tag == Tag::extended) return 1;
    return std::nullopt;
}

bool holds_bytes(Tag tag) {
    constexpr std::array tags{Tag::symbol,  Tag::string,     Tag::payload,     Tag::real,    Tag::big_integer,
                              Tag::pattern, Tag::class_name, Tag::module_name, Tag::old_name};
    return std::ranges::contains(tags, tag);
}

}  // namespace

Tree::Tree() : nodes_{{Tag::nil}, {Tag::yes}, {Tag::no}} {}

std::span<const Id> Tree::own_children(Id id) const {
    const Node& found = nodes_[id];
    if (found.size == 0 || holds_bytes(found.tag)) return {};
    return std::span(children_).subspan(found.value, found.size);
}

std::string_view Tree::own_bytes(Id id) const {
    const Node& found = nodes_[id];
    return holds_bytes(found.tag) ? std::string_view(bytes_).substr(found.value, found.size) : std::string_view{};
}

Id Tree::inner(Id id) const {
    while (const auto index = wrapped_index(nodes_[id].tag)) id = children_[nodes_[id].value + *index];
    return id;
}

std::optional<std::size_t> Tree::field_index(Id object, std::string_view name) const {
    if (tag(object) != Tag::object) return std::nullopt;
    const std::span<const Id> fields = children(object);
    // From the end, since in Ruby the last of two fields of one name wins.
    for (std::size_t i = fields.size() - 1; i > 0; i -= 2) {
        const std::string_view key = bytes(fields[i - 1]);
        if (key.size() == name.size() + 1 && key.ends_with(name)) return i;
    }
    return std::nullopt;
}

Id Tree::add(Node node) {
    nodes_.push_back(node);
    return static_cast<Id>(nodes_.size() - 1);
}

Id Tree::add_integer(std::int64_t value) { return add({.tag = Tag::integer, .value = value}); }

Id Tree::add_symbol(std::string_view name) {
    const auto found = std::ranges::find(symbols_, name, [&](Id id) { return bytes(id); });
    return found != symbols_.end() ? *found : symbols_.emplace_back(add_bytes(Tag::symbol, name));
}

Id Tree::add_bytes(Tag tag, std::string_view bytes) {
    const Id id = add({.tag = tag, .size = static_cast<std::uint32_t>(bytes.size()), .value = std::ssize(bytes_)});
    bytes_ += bytes;
    return id;
}

Id Tree::add_text(std::string_view text) {
    return add_parent(Tag::attributed, std::array{add_bytes(Tag::string, text), add_symbol("E"), yes});
}

Id Tree::add_parent(Tag tag, std::span<const Id> children) {
    const Id id =
        add({.tag = tag, .size = static_cast<std::uint32_t>(children.size()), .value = std::ssize(children_)});
    children_.append_range(children);
    return id;
}

Id Tree::rewrapped(Id old, Id fresh) {
    const Node outer = nodes_[old];
    if (const auto index = wrapped_index(outer.tag)) {
        const std::span<const Id> kept = own_children(old);
        std::vector<Id> parts(kept.begin(), kept.end());
        parts[*index] = rewrapped(parts[*index], fresh);
        if (outer.tag == Tag::link || outer.tag == Tag::symbol_link) return parts[0];
        fresh = add_parent(outer.tag, parts);
    }
    nodes_[fresh].lead = outer.lead;
    return fresh;
}

Id Tree::with_integer(Id id, std::int64_t value) { return rewrapped(id, add_integer(value)); }

Id Tree::with_bytes(Id id, std::string_view bytes) { return rewrapped(id, add_bytes(tag(id), bytes)); }

Id Tree::with_children(Id id, std::span<const Id> children) { return rewrapped(id, add_parent(tag(id), children)); }

}  // namespace tw::marshal
