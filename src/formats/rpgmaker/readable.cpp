// Any data file as a tree for people to read and for diff tools to compare.
#include <algorithm>
#include <cstring>

#include <fmt/format.h>
#include <libdeflate.h>

#include <tilewright/core/limits.hpp>

#include "data_file.hpp"

namespace tw::rpg {

namespace {

using marshal::Id;
using marshal::Tag;

/// An event command is one line, `401: ["Hello"]`, with a dot for each level that it is indented.
Value as_record(Properties fields) {
    const Value* code = find(fields, "code");
    const Value* parameters = find(fields, "parameters");
    const Value* indent = find(fields, "indent");
    const std::size_t known = 2 + (indent ? 1 : 0) + (find(fields, "class") ? 1 : 0);
    const double depth = indent ? indent->number().value_or(0) : 0;
    if (code && parameters && fields.size() == known && depth >= 0 && depth <= limits::nesting)
        return Properties{{std::string(static_cast<std::size_t>(depth), '.') + to_json(*code), *parameters}};
    const auto order = [](const Property& field) {
        return std::pair(field.name != "class" && field.name != "id", std::string_view(field.name));
    };
    std::ranges::stable_sort(fields, {}, order);
    return fields;
}

Value readable_json(Json json, const std::vector<std::string_view>& left_out) {
    if (json.is_array()) {
        List items;
        for (const Json item : json) items.push_back(readable_json(item, {}));
        return items;
    }
    if (!json.is_object()) return json.to_value();
    Properties fields;
    for (const Json member : json)
        if (!std::ranges::contains(left_out, member.key(), json_name))
            fields.push_back({std::string(member.key()), readable_json(member, {})});
    return as_record(std::move(fields));
}

std::string in_hex(std::string_view bytes) {
    std::string text = "0x";
    for (const unsigned char byte : bytes) text += fmt::format("{:02x}", byte);
    return text;
}

/// A row to a line; a table of one row is given as runs of equal numbers.
Value readable_table(const Table& table) {
    Properties lines{{"class", "Table"}, {"size", List(table.size.begin(), table.size.end())}};
    const bool one_row = table.size[1] == 1 && table.size[2] == 1;
    for (auto first = table.values.begin(); first != table.values.end();) {
        const auto start = first - table.values.begin();
        const auto last = one_row ? std::find_if(first, table.values.end(), [&](auto value) { return value != *first; })
                                  : first + table.size[0];
        const auto row = start / table.size[0];
        if (!one_row)
            lines.push_back({fmt::format("z{} y{}", row / table.size[1], row % table.size[1]), List(first, last)});
        else
            lines.push_back(
                {last - first > 1 ? fmt::format("{}-{}", start, start + (last - first) - 1) : std::to_string(start),
                 *first});
        first = last;
    }
    return lines;
}

/// Links are written out, so a file can ask for far more than its size: past an allowance, values are left out.
class MarshalTeller {
public:
    explicit MarshalTeller(const marshal::Tree& tree) : tree_(&tree), told_(tree.node_count()) {}

    Value tell(Id id, const std::vector<std::string_view>& left_out = {}) {
        id = tree_->inner(id);
        if (std::ranges::contains(open_, id)) return "(the value that holds this one)";
        if (open_.size() >= limits::nesting) return "(nested too deeply to show)";
        if (told_[id] && tree_->node(id).size > 0 && !may_repeat(id)) return "(a repeat of an earlier value)";
        told_[id] = true;
        open_.push_back(id);
        Value value = content(id, left_out);
        open_.pop_back();
        return value;
    }

private:
    static constexpr std::int64_t cost_of_a_value = 128;

    bool may_repeat(Id id) {
        const marshal::Node& node = tree_->node(id);
        const auto children = tree_->children(id);
        const std::int64_t payload = node.tag == Tag::opaque ? tree_->node(children[1]).size : 0;
        allowance_ -= cost_of_a_value * (1 + std::ssize(children) + payload / 2 + std::ssize(tree_->bytes(id)) / 4);
        return allowance_ > 0;
    }

    Value content(Id id, const std::vector<std::string_view>& left_out) {
        const marshal::Node& node = tree_->node(id);
        const std::string_view bytes = tree_->bytes(id);
        const auto children = tree_->children(id);
        switch (node.tag) {
            case Tag::nil: return {};
            case Tag::yes: return true;
            case Tag::no: return false;
            case Tag::integer: return node.value;
            case Tag::real: {
                const std::string_view digits = bytes.substr(0, bytes.find('\0'));
                const auto number = parse_number<double>(digits);
                return number ? Value(*number) : Value(digits);
            }
            case Tag::big_integer: return node.extra + in_hex(std::string(bytes.rbegin(), bytes.rend()));
            case Tag::string: return text(bytes);
            case Tag::symbol: return ':' + std::string(bytes);
            case Tag::array: {
                List items;
                for (const Id item : children) items.push_back(tell(item));
                return items;
            }
            case Tag::hash:
            case Tag::hash_with_default: return hash(children);
            case Tag::object:
            case Tag::structure: return record(children, left_out);
            case Tag::opaque: return opaque(id);
            case Tag::custom:
            case Tag::native: return Properties{{"class", name(children[0])}, {"value", tell(children[1])}};
            default: return bytes;
        }
    }

    std::string name(Id symbol) const { return std::string(tree_->bytes(symbol).substr(0, 200)); }

    Value record(std::span<const Id> children, const std::vector<std::string_view>& left_out) {
        Properties fields{{"class", name(children[0])}};
        for (std::size_t i = 1; i < children.size(); i += 2) {
            std::string field = name(children[i]);
            if (field.starts_with('@')) field.erase(0, 1);
            if (!std::ranges::contains(left_out, field)) fields.push_back({std::move(field), tell(children[i + 1])});
        }
        return as_record(std::move(fields));
    }

    Value hash(std::span<const Id> children) {
        std::vector<std::pair<Id, Id>> pairs;
        for (std::size_t i = 1; i < children.size(); i += 2) pairs.emplace_back(children[i - 1], children[i]);
        std::ranges::stable_sort(pairs, {}, [&](std::pair<Id, Id> pair) {
            return tree_->node(pair.first).tag == Tag::integer ? tree_->node(pair.first).value : 0;
        });
        Properties entries;
        for (const auto& [key, value] : pairs) {
            // Quoting a key that holds keys, again at each level, would double its length each time.
            const Value told = tell(key);
            if (const auto* word = told.get<std::string>(); word || tree_->children(key).empty())
                entries.push_back({word ? *word : to_json(told), tell(value)});
            else
                entries.push_back({fmt::format("entry {}", entries.size()), List{told, tell(value)}});
        }
        if (children.size() % 2 == 1) entries.push_back({"default", tell(children.back())});
        return entries;
    }

    Value opaque(Id id) const {
        if (const auto table = table_in(*tree_, id)) return readable_table(*table);
        const std::string owner = name(tree_->children(id)[0]);
        const std::string_view bytes = tree_->bytes(tree_->children(id)[1]);
        std::array<double, 4> channels{};
        if ((owner != "Color" && owner != "Tone") || bytes.size() != sizeof channels)
            return Properties{{"class", owner}, {"bytes", in_hex(bytes)}};
        std::memcpy(channels.data(), bytes.data(), sizeof channels);
        return fmt::format("{}({}, {}, {}, {})", owner, channels[0], channels[1], channels[2], channels[3]);
    }

    /// Scripts are stored deflated. They are given line by line.
    Value text(std::string_view bytes) {
        const std::optional<std::string> script = inflated(bytes);
        if (!script) return to_utf8(to_utf32(bytes)) == bytes ? Value(bytes) : Value(in_hex(bytes));
        const std::vector<std::string_view> source = split_lines(*script);
        allowance_ -= cost_of_a_value * std::ssize(source);
        if (allowance_ <= 0) return in_hex(bytes);
        List lines;
        for (const std::string_view line : source) lines.emplace_back(Properties{{"|", line}});
        return lines;
    }

    std::optional<std::string> inflated(std::string_view bytes) {
        if (bytes.size() < 8 || bytes[0] != 'x' || (0x7800 + static_cast<unsigned char>(bytes[1])) % 31 != 0) return {};
        const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
            libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
        for (std::size_t room = 8 * bytes.size(); inflater && room <= 1U << 24 && allowance_ > 0; room *= 4) {
            allowance_ -= static_cast<std::int64_t>(room);
            std::string out(room, '\0');
            std::size_t size = 0;
            const auto result =
                libdeflate_zlib_decompress(inflater.get(), bytes.data(), bytes.size(), out.data(), room, &size);
            if (result == LIBDEFLATE_SUCCESS) return out.substr(0, size);
            if (result != LIBDEFLATE_INSUFFICIENT_SPACE) break;
        }
        return {};
    }

    const marshal::Tree* tree_;
    std::vector<bool> told_;
    std::vector<Id> open_;
    std::int64_t allowance_ = std::int64_t{1} << 27;  ///< About a million values.
};

}  // namespace

Value Datum::readable(const std::vector<std::string_view>& left_out) const {
    return tree() ? MarshalTeller(*tree()).tell(id_, left_out) : readable_json(json_, left_out);
}

}  // namespace tw::rpg
