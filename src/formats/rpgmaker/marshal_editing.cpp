// Changes a Marshal tree by copying the way down to each difference, so that what links to an old value keeps it.
#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <tilewright/core/byte_reader.hpp>

#include "../tiled/packing.hpp"
#include "value_pairs.hpp"

namespace tw::rpg {

namespace {

std::string table_bytes(const Table& table) {
    std::string bytes;
    bytes.reserve(20 + 2 * table.values.size());
    const std::int32_t dimensions = table.size[2] > 1 ? 3 : table.size[1] > 1 ? 2 : 1;
    for (const std::int32_t number :
         {dimensions, table.size[0], table.size[1], table.size[2], static_cast<std::int32_t>(table.values.size())})
        append_bytes(bytes, number);
    for (const std::uint32_t value : table.values) append_bytes(bytes, static_cast<std::uint16_t>(value));
    return bytes;
}

std::string_view text_in(const Properties& group, std::string_view name) {
    const Value* value = find(group, name);
    return value && value->get<std::string>() ? std::string_view(*value->get<std::string>()) : "";
}

class MarshalEditor {
public:
    using Id = marshal::Id;
    using Tag = marshal::Tag;
    static constexpr Id nil = marshal::Tree::nil;

    MarshalEditor(marshal::Tree tree, const File& file)
        : tree_(std::move(tree)), file_(&file), marks_text_(file.extension() == ".rvdata2") {}

    std::string write(const Value& before, const Value& after) {
        tree_.set_root(changed(tree_.root(), &before, after));
        return tree_.write();
    }

private:
    [[noreturn]] void cannot_write(std::string_view what, std::string remedy = {}) const {
        refuse("cannot-save", {file_->display()}, fmt::format("{} cannot be written to this file", what),
               std::move(remedy));
    }

    /// `old` is nil and `before` null for a value that is new.
    Id changed(Id old, const Value* before, const Value& after) {
        if (before && *before == after) return old;
        if (const auto* truth = after.get<bool>()) return *truth ? marshal::Tree::yes : marshal::Tree::no;
        if (const auto* number = after.get<std::int64_t>()) return with_integer(old, *number);
        if (const auto* number = after.get<double>()) return tree_.add_bytes(Tag::real, fmt::format("{}", *number));
        if (const auto* text = after.get<std::string>()) return with_text(old, *text);
        if (const auto* items = after.get<List>())
            return with_items(old, before ? before->get<List>() : nullptr, *items);
        if (const auto table = unpacked(after)) return with_table(old, *table);
        if (const auto* entries = entries_in(after))
            return with_entries(old, before ? entries_in(*before) : nullptr, *entries);
        if (const auto* group = after.get<Properties>())
            return with_group(old, before ? before->get<Properties>() : nullptr, *group);
        return nil;
    }

    std::vector<Id> copied_children(Id id) const { return {tree_.children(id).begin(), tree_.children(id).end()}; }

    Id with_integer(Id old, std::int64_t number) {
        if (number < -(1 << 30) || number >= 1 << 30) cannot_write(fmt::format("a number as large as {}", number));
        return tree_.tag(old) == Tag::integer ? tree_.with_integer(old, number) : tree_.add_integer(number);
    }

    Id with_text(Id old, const std::string& text) {
        // Ruby 1.9 takes a string that is not marked as UTF-8 for bytes, which is harmless only for ASCII.
        const bool ascii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 128; });
        if (tree_.tag(old) == Tag::string && (ascii || !marks_text_)) return tree_.with_bytes(old, text);
        const bool is_text = ascii || to_utf8(to_utf32(text)) == text;
        return marks_text_ && is_text ? tree_.add_text(text) : tree_.add_bytes(Tag::string, text);
    }

    Id opaque(std::string_view owner, std::string_view bytes) {
        return tree_.add_parent(Tag::opaque, std::array{tree_.add_symbol(owner), tree_.add_bytes(Tag::payload, bytes)});
    }

    Id with_table(Id old, const Table& table) {
        std::string bytes = table_bytes(table);
        if (!table_in(tree_, old)) return opaque("Table", bytes);
        std::vector<Id> children = copied_children(old);
        bytes.replace(0, 4, tree_.bytes(children[1]).substr(0, 4));
        children[1] = tree_.with_bytes(children[1], bytes);
        return tree_.with_children(old, children);
    }

    Id with_items(Id old, const List* before, const List& after) {
        const bool keeps = before && tree_.tag(old) == Tag::array && tree_.children(old).size() == before->size();
        const std::vector<Id> kept = copied_children(old);
        const auto twins = keeps ? paired_items(*before, after) : std::vector<std::optional<std::size_t>>(after.size());
        std::vector<Id> items;
        items.reserve(after.size());
        for (std::size_t i = 0; i < after.size(); ++i) {
            const std::optional<std::size_t> twin = twins[i];
            items.push_back(twin ? changed(kept[*twin], &(*before)[*twin], after[i]) : changed(nil, nullptr, after[i]));
        }
        return keeps ? tree_.with_children(old, items) : tree_.add_parent(Tag::array, items);
    }

    Id with_entries(Id old, const Properties* before, const Properties& after) {
        const Properties none;
        const std::vector<MemberPair> changes = differing_members(before ? *before : none, after);
        if (!before) old = tree_.add_parent(Tag::hash, {});
        std::vector<Id> children = copied_children(old);
        if (tree_.tag(old) == Tag::array) {
            children.resize(length_after(children.size(), changes, *file_), nil);
            for (const auto& [name, was, now] : changes)
                if (const std::size_t key = key_of(name); key < children.size())
                    children[key] = now ? changed(was ? children[key] : nil, was, *now) : nil;
            return tree_.with_children(old, children);
        }
        std::map<std::int64_t, const MemberPair*> pending;
        for (const MemberPair& change : changes) pending[key_of(change.name)] = &change;
        std::vector<Id> written;
        for (std::size_t i = 1; i < children.size(); i += 2) {
            const marshal::Node key = tree_.node(children[i - 1]);
            const auto found = key.tag == Tag::integer ? pending.find(key.value) : pending.end();
            const MemberPair* change = found == pending.end() ? nullptr : found->second;
            if (change && (!change->before || !change->after)) continue;
            written.push_back(children[i - 1]);
            written.push_back(change ? changed(children[i], change->before, *change->after) : children[i]);
        }
        for (const auto& [name, was, now] : changes)
            if (!was) written.append_range(std::array{with_integer(nil, key_of(name)), changed(nil, nullptr, *now)});
        if (children.size() % 2 == 1) written.push_back(children.back());
        return tree_.with_children(old, written);
    }

    Id with_group(Id old, const Properties* before, const Properties& after) {
        const std::string_view owner = text_in(after, "class");
        if (const std::optional<Id> special = built_in(old, owner, after)) return *special;
        const Properties none;
        if (!before || tree_.tag(old) != Tag::object || text_in(*before, "class") != owner) {
            if (owner.empty())
                cannot_write("a group of values without a class", R"(Give it one, as in {"class":"RPG::SE",...}.)");
            old = tree_.add_parent(Tag::object, std::array{tree_.add_symbol(owner)});
            before = &none;
        }
        std::vector<Id> children = copied_children(old);
        for (const auto& [name, was, now] : differing_members(*before, after)) {
            if (name == "class") continue;
            const std::string field = '@' + std::string(name);
            std::size_t index = children.size() - 1;
            while (index > 0 && tree_.bytes(children[index - 1]) != field) index -= 2;
            const auto place = children.begin() + static_cast<std::ptrdiff_t>(index);
            if (index > 0 && now)
                *place = changed(*place, was, *now);
            else if (index > 0)
                children.erase(place - 1, place + 1);
            else if (now)
                children.append_range(std::array{tree_.add_symbol(field), changed(nil, nullptr, *now)});
        }
        return tree_.with_children(old, children);
    }

    const List& list_in(const Properties& group, std::string_view name, std::optional<std::size_t> size = {}) const {
        const Value* value = find(group, name);
        const List* list = value ? value->get<List>() : nullptr;
        if (!list || list->size() != size.value_or(list->size()))
            cannot_write(fmt::format("a {} without the right list of {}", text_in(group, "class"), name));
        return *list;
    }

    /// The classes that Marshal does not store field by field.
    std::optional<Id> built_in(Id old, std::string_view owner, const Properties& group) {
        if (owner.starts_with('(')) cannot_write(fmt::format("a new or changed value of the kind {}", owner));
        if (owner == "Symbol") return tree_.add_symbol(text_in(group, "name"));
        if (owner == "Deflated")
            return tree_.add_bytes(Tag::string, tiled::pack(tiled::Compression::zlib, text_in(group, "text"), -1));
        if (owner == "Color" || owner == "Tone") {
            std::string bytes;
            for (const Value& channel : list_in(group, "channels", 4))
                append_bytes(bytes, channel.number().value_or(0));
            return opaque(owner, bytes);
        }
        const auto whole = [](const Value& number) {
            return static_cast<int>(std::clamp(number.number().value_or(0), -1e9, 1e9));
        };
        if (owner == "Table") {
            const List& size = list_in(group, "size", 3);
            Table table{{whole(size[0]), whole(size[1]), whole(size[2])}};
            for (const Value& number : list_in(group, "values")) table.values.push_back(whole(number));
            if (1.0 * table.size[0] * table.size[1] * table.size[2] != static_cast<double>(table.values.size()))
                cannot_write("a Table whose values do not fit its size");
            return with_table(old, table);
        }
        if (owner != "Hash") return std::nullopt;
        std::vector<Id> parts;
        for (const Value& entry : list_in(group, "entries")) {
            if (!entry.get<List>() || entry.get<List>()->size() != 2) cannot_write("an entry that is no key and value");
            for (const Value& part : *entry.get<List>()) parts.push_back(changed(nil, nullptr, part));
        }
        return tree_.add_parent(Tag::hash, parts);
    }

    marshal::Tree tree_;
    const File* file_;
    bool marks_text_;
};

}  // namespace

std::string write_marshal(marshal::Tree tree, const File& file, const Value& before, const Value& after) {
    return MarshalEditor(std::move(tree), file).write(before, after);
}

}  // namespace tw::rpg
