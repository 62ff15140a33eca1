#include "records.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <libdeflate.h>

#include "commands.hpp"
#include "flag_tables.hpp"

namespace tw::rpg {

namespace {

/// As the `Property::type` of a field whose own name looks like a flattened one, and of an id that is not stored.
constexpr const char* literal_type = "literal";
constexpr const char* implied_type = "implied";
constexpr std::array<std::string_view, 4> starters{"player", "boat", "ship", "airship"};
constexpr std::array<std::pair<const char*, const char*>, 3> start_fields{
    {{"map", "start_map_id"}, {"x", "start_x"}, {"y", "start_y"}}};

/// The class that goes without saying for a kind of record, or for a group within it. Empty if there is none.
std::string_view usual_class(Engine engine, const Kind& owner, std::string_view group) {
    struct Usual {
        const Kind* owner;
        std::string_view group;
        std::string_view ruby_class;
    };
    static constexpr std::array<Usual, 10> usual{{{&kind::map, "", "RPG::Map"},
                                                  {&kind::map, "bgm.", "RPG::BGM"},
                                                  {&kind::map, "bgs.", "RPG::BGS"},
                                                  {&kind::event, "", "RPG::Event"},
                                                  {&kind::page, "", "RPG::Event::Page"},
                                                  {&kind::page, "condition.", "RPG::Event::Page::Condition"},
                                                  {&kind::page, "graphic.", "RPG::Event::Page::Graphic"},
                                                  {&kind::page, "move_route.", "RPG::MoveRoute"},
                                                  {&kind::map_info, "", "RPG::MapInfo"},
                                                  {&kind::tileset, "", "RPG::Tileset"}}};
    if (uses_json(engine)) return {};
    for (const Usual& entry : usual)
        if (entry.owner == &owner && entry.group == group)
            return engine == Engine::xp && group.starts_with("bg") ? "RPG::AudioFile" : entry.ruby_class;
    return {};
}

std::string start_field(Engine engine, std::string_view starter, std::string_view field) {
    return stored_name(engine, starter == starters[0] ? std::string(field) : fmt::format("{}.{}", starter, field));
}

bool looks_flattened(std::string_view name) { return name.find_first_of(".[") != std::string_view::npos; }

bool is_list_of_objects(Datum list) { return list.is_list() && std::ranges::all_of(list.items(), &Datum::is_object); }

bool holds_entries(Datum holder) {
    return (holder.is_list() || holder.is_hash()) &&
           std::ranges::all_of(holder.entries(), [](const Datum::Entry& entry) { return entry.value.is_object(); });
}

class RecordReader {
public:
    RecordReader(const DataFile& data, Engine engine) : data_(&data), engine_(engine), values_(data) {}

    Record read_file() {
        const Datum root = data_->root();
        if (root.is_object()) return read_object(kind::settings, root);
        if (std::optional<Record> scripts = read_scripts(root)) return *std::move(scripts);
        const bool has_other_keys = root.is_hash() && root.entries().size() != values_in_hash(root);
        if (!holds_entries(root) || has_other_keys) return Record(kind::other, {{"value", values_(root)}});
        const std::vector<Datum::Entry> entries = root.entries();
        const bool lists_maps = entries.empty() || (entries[0].value["parent_id"] && entries[0].value["order"]);
        Record record(kind::list);
        add_entries(record, holds_tilesets(*data_) ? kind::tileset : lists_maps ? kind::map_info : kind::entry, root);
        return record;
    }

    Record read_object(const Kind& own, Datum object, std::optional<int> id = {}) {
        Properties fields;
        std::vector<Datum::Member> nested;
        add_class(fields, own, "", object);
        for (Datum::Member& member : object.members()) {
            if (is_nested(own, member))
                nested.push_back(std::move(member));
            else if (member.name == "list" && member.value.is_list())
                fields.push_back({"list", read_commands(member.value, values_)});
            else if (looks_flattened(member.name))
                fields.push_back({member.name, values_(member.value), literal_type});
            else
                add_field(fields, own, std::move(member.name), member.value, 0);
        }
        if (id) fields.push_back(object["id"] ? Property{"id", *id} : implied_id(*id));
        sort_fields(fields);
        Record record(own, std::move(fields));
        if (&own == &kind::settings) lift_starts(record);
        std::ranges::stable_sort(nested, {}, &Datum::Member::name);
        for (const auto& [name, value] : nested) {
            if (name == "events")
                add_entries(record, kind::event, value);
            else if (name == "pages")
                for (const Datum page : value.items()) record.append(read_object(kind::page, page));
            else if (name != "data")
                record.append(read_table(name, value));
        }
        return record;
    }

private:
    std::size_t values_in_hash(Datum hash) {
        const Value all = values_(hash);
        const Value* entries = find(*all.get<Properties>(), "entries");
        return entries ? entries->get<List>()->size() : ~0UZ;
    }

    bool is_nested(const Kind& own, const Datum::Member& member) const {
        const auto& [name, value] = member;
        if (&own == &kind::map) return name == "data" || (name == "events" && (value.is_list() || value.is_hash()));
        const bool has_tables = &own == &kind::tileset || (&own == &kind::settings && engine_ == Engine::vx);
        if (has_tables && value && std::ranges::contains(table_fields(engine_), name)) return true;
        return name == "pages" && (&own == &kind::event || value.size() > 0) && is_list_of_objects(value);
    }

    Record read_table(std::string_view name, Datum table) {
        const std::vector<std::uint32_t> numbers = table.table().values;
        values_.spend(numbers.size() / 8);
        return table_record(engine_, name, numbers);
    }

    void add_entries(Record& record, const Kind& own, Datum holder) {
        const std::vector<Datum::Entry> entries = holder.entries();
        for (std::size_t i = 0; i < entries.size(); ++i)
            if (entries[i].value.is_object() && (i + 1 == entries.size() || entries[i + 1].key != entries[i].key))
                record.append(read_object(own, entries[i].value, entries[i].key));
    }

    void add_class(Properties& fields, const Kind& own, const std::string& prefix, Datum object) {
        values_.spend(4 + object.ruby_class().size() / 32);
        if (object.ruby_class() != usual_class(engine_, own, prefix))
            fields.push_back({prefix + "class", object.ruby_class()});
    }

    void add_field(Properties& fields, const Kind& own, std::string name, Datum value, int depth) {
        constexpr int deepest_group = 2;
        values_.spend(name.size() / 32);
        const std::vector<Datum::Member> members = value.members();
        const auto is_odd = [](const Datum::Member& member) { return looks_flattened(member.name); };
        if (!members.empty() && depth < deepest_group && std::ranges::none_of(members, is_odd)) {
            add_class(fields, own, name + '.', value);
            for (const Datum::Member& member : members)
                add_field(fields, own, name + '.' + member.name, member.value, depth + 1);
            return;
        }
        Value whole_value = values_(value);
        const List* items = whole_value.get<List>();
        const auto is_name = [](const Value& item) { return item.is_null() || item.get<std::string>(); };
        if (!items || items->empty() || (name != "params" && !std::ranges::all_of(*items, is_name))) {
            fields.push_back({std::move(name), std::move(whole_value)});
            return;
        }
        fields.push_back({name + "[]", items->size()});
        for (std::size_t i = 0; i < items->size(); ++i)
            if ((*items)[i] != Value("")) fields.push_back({fmt::format("{}[{}]", name, i), (*items)[i]});
    }

    void lift_starts(Record& settings) const {
        for (const std::string_view starter : starters) {
            const auto is_there = [&](const auto& names) {
                return settings.field(start_field(engine_, starter, names.second));
            };
            if (!std::ranges::all_of(start_fields, is_there)) continue;
            Record start(kind::start, {{"name", starter}});
            for (const auto& [own, stored] : start_fields) {
                const std::string name = start_field(engine_, starter, stored);
                start.set(own, settings[name]);
                settings.unset(name);
            }
            settings.append(std::move(start));
        }
    }

    std::optional<std::string> inflated(std::string_view bytes) {
        const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
            libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
        for (std::size_t room = 8 * bytes.size() + 1; inflater; room *= 4) {
            values_.spend(room / 32);
            std::string out(room, '\0');
            std::size_t size = 0;
            const auto result =
                libdeflate_zlib_decompress(inflater.get(), bytes.data(), bytes.size(), out.data(), room, &size);
            if (result == LIBDEFLATE_SUCCESS) return out.substr(0, size);
            if (result != LIBDEFLATE_INSUFFICIENT_SPACE) break;
        }
        return std::nullopt;
    }

    /// Each is a number, a name and deflated text.
    std::optional<Record> read_scripts(Datum root) {
        if (root.size() == 0) return std::nullopt;
        Record scripts(kind::scripts);
        for (const Datum item : root.items()) {
            std::optional<std::string> code = item.size() == 3 ? inflated(item.at(2).text()) : std::nullopt;
            if (!code) return std::nullopt;
            scripts.append(
                Record(kind::script,
                       {{"id", values_(item.at(0))}, {"name", values_(item.at(1))}, {"code", *std::move(code)}}));
        }
        return scripts;
    }

    const DataFile* data_;
    Engine engine_;
    ValueReader values_;
};

/// A field whose name starts with a group's, and the rest of that name.
struct Flattened {
    std::string_view rest;
    const Property* field;
};

Value unflattened_list(const std::vector<Flattened>& parts) {
    constexpr int longest = 1 << 20;
    List items;
    for (const auto& [rest, field] : parts) {
        const std::optional<int> index = parse_number<int>(rest.substr(0, rest.size() - 1));
        const int length = std::clamp(index ? std::min(*index, longest) + 1 : whole(field->value), 0, longest);
        items.resize(std::max<std::size_t>(items.size(), length), "");
        if (index && *index >= 0 && *index < length) items[*index] = field->value;
    }
    return items;
}

Properties unflattened(Engine engine, const Kind& owner, const std::string& prefix,
                       const std::vector<Flattened>& parts) {
    Properties fields;
    if (const std::string_view usual = usual_class(engine, owner, prefix); !usual.empty())
        fields.push_back({"class", usual});
    std::map<std::string_view, std::vector<Flattened>> inner;  // By a name with its dot or its bracket.
    for (const auto& [rest, field] : parts) {
        const std::size_t end = field->type == literal_type ? std::string_view::npos : rest.find_first_of(".[");
        if (end != std::string_view::npos)
            inner[rest.substr(0, end + 1)].push_back({rest.substr(end + 1), field});
        else if (field->name == "list" && field->value.get<List>())
            fields.push_back({"list", stored_commands(*field->value.get<List>(), engine)});
        else if (field->type != implied_type)
            fields.push_back({std::string(rest), field->value});
    }
    for (const auto& [head, members] : inner)
        fields.push_back({std::string(head.substr(0, head.size() - 1)),
                          head.ends_with('[') ? unflattened_list(members)
                                              : unflattened(engine, owner, prefix + std::string(head), members)});
    return fields;
}

Value value_of_object(const Record& record, Engine engine) {
    Properties starts;
    for (const Record& child : record.children())
        if (&child.kind() == &kind::start)
            for (const auto& [own, stored] : start_fields)
                starts.push_back({start_field(engine, child.key(), stored), child[own]});
    std::vector<Flattened> parts;
    for (const Properties* list : {&record.fields(), &std::as_const(starts)})
        for (const Property& field : *list) parts.push_back({field.name, &field});
    Properties fields = unflattened(engine, record.kind(), "", parts);

    Properties events;
    List pages;
    for (const Record& child : record.children()) {
        if (&child.kind() == &kind::event) events.push_back({spelled(child["id"]), value_of(child, engine)});
        if (&child.kind() == &kind::page) pages.push_back(value_of(child, engine));
        if (&child.kind() != &kind::table) continue;
        std::vector<std::uint32_t> numbers = table_numbers(engine, child);
        fields.push_back({child.key(), packed({{static_cast<int>(numbers.size()), 1, 1}, std::move(numbers)})});
    }
    if (&record.kind() == &kind::map) fields.push_back({"events", keyed(std::move(events))});
    if (!pages.empty() || (&record.kind() == &kind::event && !record.field("pages")))
        fields.push_back({"pages", std::move(pages)});
    sort_fields(fields);
    return fields;
}

}  // namespace

Record read_records(const DataFile& data, Engine engine, bool is_map) {
    RecordReader reader(data, engine);
    return is_map ? reader.read_object(kind::map, data.root()) : reader.read_file();
}

Value value_of(const Record& record, Engine engine) {
    if (&record.kind() == &kind::other) return record["value"];
    if (&record.kind() == &kind::scripts) {
        List scripts;
        for (const Record& script : record.children())
            scripts.emplace_back(
                List{script["id"], script["name"], Properties{{"class", "Deflated"}, {"text", script["code"]}}});
        return scripts;
    }
    if (&record.kind() != &kind::list) return value_of_object(record, engine);
    Properties entries;
    for (const Record& entry : record.children()) entries.push_back({spelled(entry["id"]), value_of(entry, engine)});
    return keyed(std::move(entries));
}

std::string write_records(const DataFile& data, Engine engine, const Revision& revision) {
    if (!revision.is_changed) return data.write();
    return data.write(value_of(*revision.before, engine), value_of(*revision.after, engine));
}

std::string stored_name(Engine engine, std::string_view ruby_name) {
    if (!uses_json(engine)) return std::string(ruby_name);
    std::string name = json_name(ruby_name);
    if (name.starts_with("graphic.")) name.replace(0, 7, "image");
    if (name.starts_with("condition.")) name.insert(9, "s");
    return name;
}

std::string ruby_name(Engine engine, std::string_view stored_name) {
    if (!uses_json(engine)) return std::string(stored_name);
    std::string name;
    for (const char letter : stored_name) {
        const bool is_capital = letter >= 'A' && letter <= 'Z';
        if (is_capital) name += '_';
        name += is_capital ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    if (name.starts_with("image.")) name.replace(0, 5, "graphic");
    if (name.starts_with("conditions.")) name.erase(9, 1);
    return name;
}

Record record_with(const Kind& kind, Engine engine, Properties fields) {
    for (Property& field : fields) field.name = stored_name(engine, field.name);
    sort_fields(fields);
    return Record(kind, std::move(fields));
}

Property implied_id(int id) { return {"id", id, implied_type}; }

int whole(const Value& value) {
    const auto* number = value.get<std::int64_t>();
    return number && std::in_range<int>(*number) ? static_cast<int>(*number) : 0;
}

bool holds_tilesets(const DataFile& data) {
    const Datum root = data.root();
    if (data.file().extension() == ".rvdata") return static_cast<bool>(root["passages"]);
    const Datum first = root.at(1);
    // Git puts a prefix before the name of a file that it hands to a diff tool.
    return root.is_list() &&
           (first["tileset_names"] || first["autotile_names"] || fold_case(data.file().stem()).ends_with("tilesets"));
}

}  // namespace tw::rpg
