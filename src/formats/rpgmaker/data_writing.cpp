// Applies changes to a data file: to a Marshal tree by copying the way down to each, and to JSON by splicing.
#include <algorithm>

#include <fmt/format.h>

#include <tilewright/core/byte_reader.hpp>

#include "../text/json_splice.hpp"
#include "data_file.hpp"

namespace tw::rpg {

namespace {

[[noreturn]] void refuse_absent(const File& file, const Change::Step& step) {
    const auto* field = std::get_if<std::string_view>(&step);
    refuse("cannot-save", {file.display()},
           fmt::format("the file has no {} to change, or one of the wrong kind",
                       field ? fmt::format("field \"{}\"", *field) : fmt::format("item {}", std::get<int>(step))),
           "Open the project in RPG Maker and save it once.");
}

std::string table_bytes(const Table& table, std::int32_t dimensions) {
    std::string bytes;
    bytes.reserve(20 + 2 * table.values.size());
    for (const std::int32_t number :
         {dimensions, table.size[0], table.size[1], table.size[2], static_cast<std::int32_t>(table.values.size())})
        append_bytes(bytes, number);
    for (const std::uint32_t value : table.values) append_bytes(bytes, static_cast<std::uint16_t>(value));
    return bytes;
}

class MarshalEditor {
public:
    using Id = marshal::Id;
    using Tag = marshal::Tag;

    MarshalEditor(marshal::Tree tree, const File& file)
        : tree_(std::move(tree)), file_(&file), marks_text_(file.extension() == ".rvdata2") {}

    std::string write(const Changes& changes) {
        for (const Change& change : changes) tree_.set_root(changed(tree_.root(), change, 0));
        return tree_.write();
    }

private:
    Id changed(Id id, const Change& change, std::size_t depth) {
        if (depth == change.path.size())
            return std::visit([&](const auto& value) { return with(id, value); }, change.value);
        const Change::Step& step = change.path[depth];
        const auto* field = std::get_if<std::string_view>(&step);
        const auto index = field ? tree_.field_index(id, *field) : item_index(tree_, id, std::get<int>(step));
        if (!index) refuse_absent(*file_, step);
        std::vector<Id> children = copied_children(id);
        children[*index] = changed(children[*index], change, depth + 1);
        return tree_.with_children(id, children);
    }

    std::vector<Id> copied_children(Id id) const { return {tree_.children(id).begin(), tree_.children(id).end()}; }

    Id with(Id old, int number) {
        return tree_.tag(old) == Tag::integer ? tree_.with_integer(old, number) : tree_.add_integer(number);
    }

    Id with(Id old, const std::string& text) {
        // Ruby 1.9 takes a string that is not marked as UTF-8 for bytes, which is harmless only for ASCII.
        const bool ascii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 128; });
        if (tree_.tag(old) == Tag::string && (ascii || !marks_text_)) return tree_.with_bytes(old, text);
        return marks_text_ ? tree_.add_text(text) : tree_.add_bytes(Tag::string, text);
    }

    Id with(Id old, const Table& table) {
        std::string bytes = table_bytes(table, table.size[2] > 1 ? 3 : 1);
        if (!table_in(tree_, old))
            return tree_.add_parent(Tag::opaque,
                                    std::array{tree_.add_symbol("Table"), tree_.add_bytes(Tag::payload, bytes)});
        std::vector<Id> children = copied_children(old);
        bytes.replace(0, 4, tree_.bytes(children[1]).substr(0, 4));
        children[1] = tree_.with_bytes(children[1], bytes);
        return tree_.with_children(old, children);
    }

    Id with(Id old, const ListChange& change) {
        std::vector<Id> items = copied_children(old);
        items.resize(change.keep, marshal::Tree::nil);
        for (const NewRecord& record : change.added) {
            std::vector<Id> parts{tree_.add_symbol(record.ruby_class)};
            for (const Property& field : record.fields) {
                parts.push_back(tree_.add_symbol('@' + field.name));
                parts.push_back(field.type == "Table" ? made_table(*field.value.get<List>()) : made(field.value));
            }
            items.push_back(tree_.add_parent(Tag::object, parts));
        }
        return tree_.with_children(old, items);
    }

    Id made(const Value& value) {
        if (const auto* number = value.get<std::int64_t>()) return tree_.add_integer(*number);
        if (const auto* text = value.get<std::string>()) return with(marshal::Tree::nil, *text);
        std::vector<Id> items;
        for (const Value& item : *value.get<List>()) items.push_back(made(item));
        return tree_.add_parent(Tag::array, items);
    }

    Id made_table(const List& numbers) {
        Table table{{static_cast<int>(numbers.size()), 1, 1}};
        for (const Value& number : numbers) table.values.push_back(*number.get<std::int64_t>());
        return with(marshal::Tree::nil, table);
    }

    marshal::Tree tree_;
    const File* file_;
    bool marks_text_;
};

class JsonEditor {
public:
    JsonEditor(const JsonFile& json, const File& file) : json_(&json), file_(&file), splicer_(json.text().utf8) {}

    std::string write(const Changes& changes) {
        for (const Change& change : changes)
            std::visit([&](const auto& value) { put(target_of(change), value); }, change.value);
        return encode_text({splicer_.result(), json_->text().encoding});
    }

private:
    Json target_of(const Change& change) const {
        Json target = json_->root();
        for (const Change::Step& step : change.path) {
            const auto* field = std::get_if<std::string_view>(&step);
            target = field ? json_field(target, *field) : target.at(std::get<int>(step));
            if (target.is_missing()) refuse_absent(*file_, step);
        }
        return target;
    }

    void put(Json old, int number) { splicer_.replace(old.span(), std::to_string(number)); }
    void put(Json old, const std::string& text) { splicer_.replace(old.span(), json_string(text)); }

    void put(Json old, const Table& table) {
        if (!old.is_array()) old.refuse_as_not("a list of numbers");
        auto next = table.values.begin();
        if (old.size() == table.values.size()) {
            for (const Json item : old)
                if (const auto value = static_cast<int>(*next++); item.integer_or(0) != value) put(item, value);
            return;
        }
        std::vector<std::string> items;
        items.reserve(table.values.size());
        for (const std::uint32_t value : table.values) items.push_back(std::to_string(static_cast<int>(value)));
        set_items(splicer_, old, items);
    }

    void put(Json old, const ListChange& change) {
        std::vector<std::string> items;
        for (const Json item : old)
            if (items.size() < change.keep) items.push_back(splicer_.take(item.span()));
        items.resize(change.keep, "null");
        for (const NewRecord& record : change.added) {
            Properties fields = record.fields;
            for (Property& field : fields) field.name = json_name(field.name);
            items.push_back(to_json(std::move(fields)));
        }
        set_items(splicer_, old, items);
    }

    const JsonFile* json_;
    const File* file_;
    Splicer splicer_;
};

}  // namespace

std::string DataFile::write(const Changes& changes) const {
    return json_ ? JsonEditor(*json_, file_).write(changes) : MarshalEditor(*tree_, file_).write(changes);
}

}  // namespace tw::rpg
