#include "record_reader.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/core/paths.hpp>

#include "../text/xml_splice.hpp"
#include "cell_data.hpp"
#include "custom_values.hpp"
#include "layout.hpp"
#include "markup.hpp"
#include "object_reader.hpp"
#include "properties.hpp"

namespace tw::tiled {

namespace {

/// Text that is not of the type stays text, so that it is written as it was.
Value attribute_value(const Attribute& attribute, std::string_view text) {
    if (attribute.type == FieldSpec::Type::flag) {
        if (text == "1" || text == "true") return true;
        if (text == "0" || text == "false") return false;
    } else if (attribute.type == FieldSpec::Type::whole || attribute.type == FieldSpec::Type::real) {
        if (const auto number = parse_number<double>(text)) return plain_number(*number);
    } else if (attribute.type == FieldSpec::Type::color) {
        // Without its `#`, only a picture's colour key means anything to Tiled.
        const bool is_marked = text.starts_with('#') || attribute.xml_name;
        if (const auto color = parse_color(text, AlphaPlace::first); color && is_marked) return *color;
    }
    return text;
}

std::string with_commas(Json numbers) {
    std::string text;
    for (const Json number : numbers) text.append(number.source() == "-1" ? "" : number.source()) += ',';
    return text.substr(0, text.size() - 1);
}

class RecordReader {
public:
    RecordReader(const SourceFile& source, const RecordReading& reading)
        : source_(&source), reading_(&reading), syntax_(source.root().syntax()) {}

    Record read(const Element& element, const Kind& kind, int depth = 0) {
        if (depth > 2 * limits::nesting) refuse("too-large", element.place(), "groups are nested too deeply");
        const Form& form = form_of(kind);
        Properties fields;
        read_attributes(element, form, nullptr, fields);
        if (&kind == &kinds::tile) read_tile(element, fields);
        if (&kind == &kinds::wang_tile) read_old_wang_id(element, fields);
        if (kind.has_cells) read_encoding(element, fields);
        if (&kind == &kinds::room || (&kind == &kinds::tileset && element.has("source")))
            set(fields, "name", split_path(element.text(&kind == &kinds::room ? "fileName" : "source")).stem);
        if (!form.use.empty()) add_custom(read_properties(element), fields);

        Record record(kind, std::move(fields));
        if (is_object(kind)) read_shape(element, record);
        if (is_layer(kind) && reading_->map)
            if (const CellLayer* cells = reading_->map->layers.at(next_layer_++).cells())
                record.set_cells(numbers_of(cells->tiles));
        for (const Form::Children& list : form.children) {
            if (list.kind == &kinds::tile && element.json()["tileproperties"]) {
                read_old_tiles(element, record);
                continue;
            }
            for (const Element& child : element.list(*list.list))
                record.append(read(child, list.kind ? *list.kind : layer_kind(*child.layer_kind()), depth + 1));
        }
        return record;
    }

private:
    const Attribute* attribute_called(const Form& form, const char* holder, std::string_view name) const {
        // Tiled 1.9 alone said `class` for objects and tiles.
        if (name == "class" && form.kind->roles.type == "type" && form.kind != &kinds::wang_set) name = "type";
        for (const Attribute& attribute : form.attributes)
            if (attribute.name_in(syntax_) == name && same_holder(attribute.holder_in(syntax_), holder))
                return &attribute;
        return nullptr;
    }

    static void add_field(const Form& form, const char* holder, const Attribute* attribute, std::string_view name,
                          Value value, Properties& fields) {
        if (attribute && attribute->is(Attribute::bespoke)) return;
        if (attribute && name == "class" && value == Value("") && find(fields, "type")) return;
        if (attribute)
            set(fields, attribute->name, std::move(value));
        else if (!is_custom(name) && !form.attribute(name))
            fields.push_back({holder ? fmt::format("{}.{}", holder, name) : std::string(name), std::move(value)});
    }

    /// `holder` is the name of `element` if it is only a part of the record's own.
    void read_attributes(const Element& element, const Form& form, const char* holder, Properties& fields) {
        for (const pugi::xml_attribute written : element.xml().attributes()) {
            const Attribute* attribute = attribute_called(form, holder, written.name());
            add_field(form, holder, attribute, written.name(),
                      attribute ? attribute_value(*attribute, written.value()) : written.value(), fields);
        }
        std::string foreign;
        for (const pugi::xml_node child : element.xml().children()) {
            if (child.type() != pugi::node_element || holder) continue;
            if (!is_known_tag(child.name()))
                foreign += element_span(source_->text().utf8, child).in(source_->text().utf8);
            else
                read_holder(element.beside(child), child.name(), form, fields);
        }
        if (!foreign.empty()) set(fields, foreign_field, std::move(foreign));

        const bool inherits = element.json() && (element.has("template") || element.has("source"));
        for (const Json member : element.json()) {
            if (!holder &&
                (form.is_json_structure(member.key()) || read_holder(Element(member), member.key(), form, fields)))
                continue;
            if (holder && member.key() == "text") continue;
            const Attribute* attribute = attribute_called(form, holder, member.key());
            if (member.key() == "animation" && attribute) continue;
            Value value = attribute ? json_attribute(*attribute, member) : member.to_value();
            if (!attribute || inherits || !attribute->is(Attribute::json_always) || value != attribute->usual)
                add_field(form, holder, attribute, member.key(), std::move(value), fields);
        }
    }

    static bool same_holder(const char* a, const char* b) { return a && b ? std::string_view(a) == b : a == b; }

    static Value json_attribute(const Attribute& attribute, Json member) {
        if (member.is_array() && attribute.is(Attribute::numbers)) return with_commas(member);
        if (!member || member.is_array() || member.is_object()) return member.to_value();
        return attribute_value(attribute, member.is_string() ? member.string() : member.source());
    }

    /// False if the child holds none of the record's attributes.
    bool read_holder(const Element& child, std::string_view name, const Form& form, Properties& fields) {
        if (!child.is_xml() && !child.json().is_object()) return false;
        const char* last = nullptr;
        for (const Attribute& attribute : form.attributes) {
            const char* holder = attribute.holder_in(syntax_);
            if (!holder || std::exchange(last, holder) == holder) continue;
            if (attribute.holder->in_editor_settings && name == "editorsettings") {
                read_attributes(child.child(holder), form, holder, fields);
            } else if (holder == name) {
                read_attributes(child, form, holder, fields);
                if (const Element data = child.child("data"); data && name == "image")
                    set(fields, "image.data", trim(data.content()));
                return true;
            }
        }
        return name == "editorsettings";
    }

    static void read_shape(const Element& element, Record& object) {
        Element last;
        for (const auto& [name, kind] : shape_kinds) {
            const Element mark = element.child(std::string(name).c_str());
            if (!mark || mark.json().source() == "false") continue;
            object.set("shape", name);
            last = mark;
        }
        if (Damage ignored; has_points(object))
            for (const Vec2 point : read_points(last, ignored)) object.append(point_record(point));
        if (const Element text = element.child("text"))
            object.set("text", text.is_xml() ? text.content() : std::string(text.text("text")));
    }

    static void read_tile(const Element& element, Properties& fields) {
        if (!element.has("id")) set(fields, "id", tile_number(element));
        std::string frames;
        for (const Element& frame : element.list(lists::frames))
            frames += fmt::format("{}{}:{}", frames.empty() ? "" : " ", frame.integer("tileid"),
                                  floor_to_int(parse_number<double>(frame.text("duration")).value_or(0)));
        if (!frames.empty()) set(fields, "animation", std::move(frames));
    }

    static void read_old_wang_id(const Element& element, Properties& fields) {
        if (!element.is_xml() || element.text("wangid").contains(',')) return;
        const std::vector<int> labels = read_wang_id(element);
        set(fields, "wangid", xml_value(List(labels.begin(), labels.end())));
    }

    void read_encoding(const Element& layer, Properties& fields) const {
        const LayerData data = find_layer_data(source_->root(), layer);
        const CellEncoding encoding = data.format.encoding;
        set(fields, "encoding", encoding == CellEncoding::elements ? "xml" : name_of(cell_encodings, encoding));
        if (encoding == CellEncoding::base64 && data.format.compression != Compression::none)
            set(fields, "compression", name_of(compressions, data.format.compression));
        // The size of an endless layer follows from its cells.
        std::erase_if(fields, [](const Property& field) { return field.name == "width" || field.name == "height"; });
        if (source_->root().flag("infinite")) return;
        fields.push_back({"width", data.bounds.width});
        fields.push_back({"height", data.bounds.height});
    }

    /// Before 1.2, JSON had the tiles' properties apart from the tiles.
    void read_old_tiles(const Element& tileset, Record& record) {
        std::map<std::uint32_t, Record> tiles;
        for (const Element& tile : tileset.list(lists::tiles))
            tiles.emplace(tile_number(tile), read(tile, kinds::tile));
        for (const Json values : tileset.json()["tileproperties"]) {
            const std::uint32_t number = tile_number(Element(values));
            Record& tile = tiles.try_emplace(number, kinds::tile, Properties{{"id", number}}).first->second;
            Properties fields;
            add_custom(read_old_properties(values, tileset.json()["tilepropertytypes"][values.key()]), fields);
            for (Property& field : fields) tile.set(std::move(field));
        }
        for (Record& tile : tiles | std::views::values) record.append(std::move(tile));
    }

    /// Of two with one name, Tiled takes the last.
    void add_custom(Properties properties, Properties& fields) const {
        std::unordered_map<std::string, std::size_t> places;
        for (Property& property : properties) {
            const bool needs_project = property.value.get<Properties>() && reading_->project;
            property = normalised(std::move(property), needs_project ? reading_->project() : nullptr);
            property.name.insert(0, custom_prefix);
            const auto [place, is_new] = places.try_emplace(property.name, fields.size());
            (is_new ? fields.emplace_back() : fields[place->second]) = std::move(property);
        }
    }

    const SourceFile* source_;
    const RecordReading* reading_;
    Syntax syntax_;
    std::size_t next_layer_ = 0;
};

}  // namespace

Record read_records(const SourceFile& source, const RecordReading& reading) {
    const std::string_view subject = source.subject();
    const Kind& kind = subject == "tileset"    ? kinds::tileset
                       : subject == "template" ? kinds::object_template
                       : subject == "world"    ? kinds::world
                                               : kinds::map;
    return RecordReader(source, reading).read(source.root(), kind);
}

std::vector<Element> child_elements(const Element& element, const Form& form) {
    std::vector<Element> elements;
    for (const Form::Children& list : form.children) elements.append_range(element.list(*list.list));
    return elements;
}

}  // namespace tw::tiled
