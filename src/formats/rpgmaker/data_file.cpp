#include "data_file.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

namespace tw::rpg {

using marshal::Tag;

namespace {

bool is_hash_tag(Tag tag) { return tag == Tag::hash || tag == Tag::hash_with_default; }

std::optional<int> within_int(double value) {
    constexpr double most = std::numeric_limits<int>::max();
    return std::abs(value) <= most ? std::optional(static_cast<int>(value)) : std::nullopt;
}

std::optional<int> integer_in(const marshal::Tree& tree, marshal::Id id) {
    const marshal::Node& node = tree.node(id);
    return node.tag == Tag::integer ? within_int(static_cast<double>(node.value)) : std::nullopt;
}

}  // namespace

std::string json_name(std::string_view field) {
    std::string name;
    for (std::size_t i = 0; i < field.size(); ++i)
        name += field[i] == '_' ? static_cast<char>(field[++i] - 'a' + 'A') : field[i];
    return name;
}

Json json_field(Json object, std::string_view field) {
    // Not through `Json::operator[]`, whose result would go on pointing at `name`.
    const std::string name = json_name(field);
    Json found;
    if (object.is_object())
        for (const Json member : object)
            if (member.key() == name) found = member;
    return found;
}

std::optional<std::size_t> item_index(const marshal::Tree& tree, marshal::Id parent, int key) {
    const auto children = tree.children(parent);
    if (tree.tag(parent) == Tag::array && key >= 0 && key < std::ssize(children)) return key;
    if (is_hash_tag(tree.tag(parent)))
        for (std::size_t pair = children.size() / 2; pair-- > 0;)
            if (integer_in(tree, children[2 * pair]) == key) return 2 * pair + 1;
    return std::nullopt;
}

std::optional<Table> table_in(const marshal::Tree& tree, marshal::Id id) {
    if (tree.tag(id) != Tag::opaque || tree.bytes(tree.children(id)[0]) != "Table") return std::nullopt;
    const std::string_view bytes = tree.bytes(tree.children(id)[1]);
    std::array<std::int32_t, 5> header{};
    if (bytes.size() < sizeof header) return std::nullopt;
    std::memcpy(header.data(), bytes.data(), sizeof header);
    const auto [dimensions, width, height, depth, count] = header;
    const std::size_t stored = (bytes.size() - sizeof header) / 2;
    if (std::min({width, height, depth, count}) < 0 || static_cast<std::size_t>(count) != stored ||
        static_cast<double>(width) * height * depth != count)
        return std::nullopt;
    Table table{{width, height, depth}, std::vector<std::uint32_t>(stored)};
    for (std::size_t i = 0; i < stored; ++i) {
        std::uint16_t value = 0;
        std::memcpy(&value, bytes.data() + sizeof header + 2 * i, sizeof value);
        table.values[i] = value;
    }
    return table;
}

DataFile::DataFile(const File& file, std::string bytes) : file_(file), size_(bytes.size()) {
    if (file.extension() == ".json")
        json_ = std::make_unique<JsonFile>(std::move(bytes), file.display());
    else
        tree_.emplace(std::move(bytes), file.display());
}

Datum DataFile::root() const { return json_ ? Datum(this, json_->root(), {}) : Datum(this, {}, tree_->root()); }

const marshal::Tree* Datum::tree() const { return file_ && file_->tree_ ? &*file_->tree_ : nullptr; }

Datum::operator bool() const { return tree() ? id_ != marshal::Tree::nil : static_cast<bool>(json_); }

bool Datum::is_list() const { return tree() ? tree()->tag(id_) == Tag::array : json_.is_array(); }

bool Datum::is_hash() const { return tree() && is_hash_tag(tree()->tag(id_)); }

bool Datum::is_object() const {
    if (!tree()) return json_.is_object();
    if (tree()->tag(id_) != Tag::object) return false;
    const auto children = tree()->children(id_);
    for (std::size_t i = 1; i < children.size(); i += 2)
        if (const std::string_view name = tree()->bytes(children[i]); !name.starts_with('@') || name == "@class")
            return false;
    return true;
}

std::string_view Datum::ruby_class() const {
    return tree() && tree()->tag(id_) == Tag::object ? tree()->bytes(tree()->children(id_)[0]) : std::string_view{};
}

std::vector<Datum::Member> Datum::members() const {
    std::vector<Member> found;
    if (!is_object()) return found;
    if (!tree()) {
        for (const Json member : json_) found.push_back({std::string(member.key()), {file_, member, {}}});
        return found;
    }
    const auto children = tree()->children(id_);
    found.reserve(children.size() / 2);
    for (std::size_t i = 1; i < children.size(); i += 2)
        found.push_back({std::string(tree()->bytes(children[i]).substr(1)), {file_, {}, children[i + 1]}});
    return found;
}

std::vector<Datum> Datum::items() const {
    std::vector<Datum> found;
    if (!is_list()) return found;
    if (tree())
        for (const marshal::Id item : tree()->children(id_)) found.push_back({file_, {}, item});
    else
        for (const Json item : json_) found.push_back({file_, item, {}});
    return found;
}

Datum Datum::operator[](std::string_view field) const {
    if (tree()) {
        // Fields are searched in turn, and links let a small file have one object searched millions of times.
        constexpr std::size_t most_fields = 256;
        if (tree()->tag(id_) == Tag::object && tree()->children(id_).size() > 1 + 2 * most_fields)
            refuse("too-large", place(), "an object has more than 256 fields");
        const auto index = tree()->field_index(id_, field);
        return {file_, {}, index ? tree()->children(id_)[*index] : marshal::Tree::nil};
    }
    return {file_, json_field(json_, field), {}};
}

Datum Datum::at(int key) const {
    if (!tree()) return {file_, is_list() && key >= 0 ? json_.at(key) : Json{}, {}};
    const auto index = item_index(*tree(), id_, key);
    return {file_, {}, index ? tree()->children(id_)[*index] : marshal::Tree::nil};
}

std::vector<Datum::Entry> Datum::entries() const {
    std::vector<Entry> found;
    const auto add = [&](std::optional<int> key, Json json, marshal::Id id) {
        if (const Datum value(file_, json, id); key && value) found.push_back({*key, value});
    };
    int index = 0;
    if (!tree()) {
        if (is_list())
            for (const Json item : json_) add(index++, item, {});
    } else if (is_list()) {
        for (const marshal::Id item : tree()->children(id_)) add(index++, {}, item);
    } else if (is_hash()) {
        const auto children = tree()->children(id_);
        for (std::size_t i = 1; i < children.size(); i += 2) add(integer_in(*tree(), children[i - 1]), {}, children[i]);
        std::ranges::stable_sort(found, {}, &Entry::key);
    }
    return found;
}

std::size_t Datum::size() const {
    if (!is_list()) return 0;
    return tree() ? tree()->children(id_).size() : json_.size();
}

bool Datum::truth() const {
    return tree() ? id_ == marshal::Tree::yes : json_.kind() == Json::Kind::boolean && json_.boolean();
}

std::optional<int> Datum::integer() const {
    if (tree()) return integer_in(*tree(), id_);
    return json_.is_number() ? within_int(json_.number()) : std::nullopt;
}

std::string_view Datum::text() const {
    if (tree()) return tree()->tag(id_) == Tag::string ? tree()->bytes(id_) : std::string_view{};
    return json_.is_string() ? json_.string() : std::string_view{};
}

Table Datum::table() const {
    if (!*this) return {};
    if (tree()) {
        if (std::optional<Table> found = table_in(*tree(), id_)) return std::move(*found);
        refuse("bad-table", place(), "a table of tiles or flags is damaged", "Restore the file from a backup.");
    }
    if (!is_list()) json_.refuse_as_not("a list of numbers");
    auto values = json_.unsigned_array([](Json item) { return static_cast<std::uint32_t>(item.integer_or(0)); });
    return {{static_cast<int>(values.size()), 1, 1}, std::move(values)};
}

Place Datum::place() const {
    if (!tree() && !json_.is_missing()) return json_.place();
    return {file_ ? file_->file_.display() : ""};
}

}  // namespace tw::rpg
