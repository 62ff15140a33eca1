#include "record_markup.hpp"

#include <algorithm>
#include <ranges>

#include "../text/xml_splice.hpp"
#include "cell_writer.hpp"
#include "custom_values.hpp"

namespace tw::tiled {

namespace {

bool is_xml_name(std::string_view name) {
    const auto starts = [](char c) { return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    const auto continues = [&](char c) { return starts(c) || std::string_view("0123456789-.:").contains(c); };
    return !name.empty() && starts(name.front()) && std::ranges::all_of(name, continues);
}

class Speller {
public:
    Speller(const Record& record, const Spelling& spelling)
        : record_(&record), form_(&form_of(record.kind())), spelling_(&spelling), syntax_(spelling.syntax) {}

    Markup spell() {
        markup_.tag = form_->tag;
        if (is_json() && !form_->json_type.empty() && !record_->field("firstgid"))
            markup_.set("type", form_->json_type);
        const bool inherits = is_link(*record_) || !record_->text("template").empty();
        for (const Attribute& attribute : form_->attributes) {
            if (attribute.is(Attribute::bespoke) ||
                (inherits && is_link(*record_) && attribute.name == std::string_view("name")))
                continue;
            if (const Property* field = record_->field(attribute.name))
                add(attribute, field->value);
            else if (is_json() && attribute.is(Attribute::json_always) && !inherits)
                add(attribute, attribute.usual);
        }
        for (const Property& field : record_->fields())
            if (!is_custom(field.name) && !form_->attribute(field.name)) add_unknown(field);
        if (const std::string_view data = record_->text("image.data"); !data.empty() && !is_json())
            markup_.make("image").make("data").set("encoding", "base64").content = xml_escaped(data);
        if (is_object(record_->kind())) add_shape();
        add_frames();
        for (const Property& property : custom_properties(*record_)) markup_.add(property_markup(property, syntax_));
        for (const Form::Children& list : form_->children)
            if (list.json_always) markup_.set(list.list->json, List{});
        return std::move(markup_);
    }

private:
    bool is_json() const { return syntax_ == Syntax::json; }

    Markup& holder_of(const Attribute& attribute) {
        const char* holder = attribute.holder_in(syntax_);
        if (!holder) return markup_;
        return (attribute.holder->in_editor_settings ? markup_.make("editorsettings") : markup_).make(holder);
    }

    void add(const Attribute& attribute, const Value& value) {
        std::string_view name = attribute.name_in(syntax_);
        if (is_json() && name == "format" && !attribute.holder_in(syntax_)) return;
        if (name == "type" && spelling_->says_class && &record_->kind() != &kinds::wang_set) name = "class";
        Value written = value;
        const auto* text = value.get<std::string>();
        if (text && is_json() && attribute.is(Attribute::numbers)) {
            List numbers;
            for (const std::string_view part : split(*text, ','))
                numbers.emplace_back(parse_number<int>(part).value_or(-1));
            written = std::move(numbers);
        } else if (const auto* key = value.get<Color>(); key && name == "trans") {
            written = to_hex(*key).substr(1, 6);
        }
        holder_of(attribute).set(name, std::move(written));
    }

    void add_unknown(const Property& field) {
        if (!can_spell(*form_, field, syntax_)) return;
        if (field.name == foreign_field) {
            markup_.add({.content = xml_value(field.value)});
            return;
        }
        for (const Attribute& attribute : form_->attributes)
            if (const char* holder = attribute.holder_in(syntax_);
                holder && field.name.starts_with(holder + std::string("."))) {
                // The encoding's holder is written with the cells.
                if (!attribute.is(Attribute::bespoke))
                    holder_of(attribute).set(field.name.substr(field.name.find('.') + 1), field.value);
                return;
            }
        markup_.attributes.push_back(field);
    }

    void add_shape() {
        const auto shape =
            std::ranges::find(shape_kinds, record_->text("shape"), [](const auto& known) { return known.first; });
        if (shape != shape_kinds.end() && !is_json()) {
            std::string points;
            for (const Record& point : record_->children())
                points.append(points.empty() ? "" : " ").append(xml_value(List{point["x"], point["y"]}));
            Markup& mark = markup_.add({shape->first});
            if (has_points(*record_)) mark.set("points", std::move(points));
        } else if (shape != shape_kinds.end() && has_points(*record_)) {
            List points;
            for (const Record& point : record_->children())
                points.emplace_back(Properties{{"x", point["x"]}, {"y", point["y"]}});
            markup_.set(shape->first, std::move(points));
        } else if (shape != shape_kinds.end()) {
            markup_.set(shape->first, true);
        }
        if (!record_->field("text")) return;
        if (is_json())
            markup_.make("text").set("text", record_->text("text"));
        else
            markup_.make("text").content = xml_escaped(record_->text("text"));
    }

    void add_frames() {
        if (&record_->kind() != &kinds::tile) return;
        const std::vector<double> numbers =
            parse_groups(record_->text("animation"), ':', 2).value_or(std::vector<double>{});
        for (std::size_t i = 0; i < numbers.size(); i += 2)
            markup_.add(Markup::item_of(lists::frames)).set("tileid", numbers[i]).set("duration", numbers[i + 1]);
    }

    const Record* record_;
    const Form* form_;
    const Spelling* spelling_;
    Syntax syntax_;
    Markup markup_;
};

/// The version's second number, which is all that has ever risen.
int minor_version(const Property& property) {
    if (property.value.get<List>()) return 12;
    int needed = property.type == "object" ? 4 : property.type.empty() || is_plain_type(property.type) ? 0 : 8;
    if (const auto* members = property.value.get<Properties>())
        for (const Property& member : *members) needed = std::max({needed, 8, minor_version(member)});
    return needed;
}

int minor_version(const Record& record) {
    const auto has = [&](std::string_view name) { return record.field(name) != nullptr; };
    const bool is_tile = &record.kind() == &kinds::tile;
    int needed = 0;
    if (record.text("compression") == "zstd") needed = 3;
    if (has("tintcolor") || has("objectalignment")) needed = 4;
    if (has("parallaxx") || has("parallaxy") || &record.kind() == &kinds::wang_color) needed = 5;
    if (has("repeatx") || has("repeaty") || has("parallaxoriginx") || has("parallaxoriginy")) needed = 8;
    // These came with 1.9, but that number also says that `type` is called `class`.
    if (has("class") || has("tilerendersize") || has("fillmode") || (is_tile && has("width"))) needed = 10;
    if (record.text("orientation") == "oblique" || record.text("shape") == "capsule" ||
        record.text("mode", "normal") != "normal" || (is_object(record.kind()) && record.number("opacity", 1) != 1))
        needed = 12;
    for (const Property& field : record.fields())
        if (is_custom(field.name)) needed = std::max(needed, minor_version(field));
    for (const Record& child : record.children()) needed = std::max(needed, minor_version(child));
    return needed;
}

}  // namespace

Markup own_markup(const Record& record, const Spelling& spelling) { return Speller(record, spelling).spell(); }

Markup whole_markup(const Record& record, const Spelling& spelling) {
    Markup markup = own_markup(record, spelling);
    if (record.kind().has_cells)
        add_layer_data(markup, record.cells(), CellPlan::of(*spelling.root, record, spelling.syntax), spelling.syntax,
                       spelling.source_of ? spelling.source_of(record) : nullptr);
    const Form& form = form_of(record.kind());
    for (const Form::Children& list : form.children)
        for (const Record& child : record.children())
            if (form.list_of(child.kind()) == &list) markup.add(whole_markup(child, spelling)).list = list.list;
    return markup;
}

std::string spell_file(const Record& root, Syntax syntax) {
    return to_file_text(whole_markup(root, Spelling::of(root, syntax)), syntax);
}

bool can_spell(const Form& form, const Property& field, Syntax syntax) {
    if (field.name == foreign_field) return syntax == Syntax::xml;
    if (syntax == Syntax::json) return !form.is_json_structure(field.name);
    return is_custom(field.name) || form.attribute(field.name) ||
           (is_xml_name(field.name) && !field.value.is_null() && !field.value.get<List>() &&
            !field.value.get<Properties>());
}

std::optional<std::vector<double>> parse_groups(std::string_view text, char separator, std::size_t width) {
    std::vector<double> numbers;
    for (const std::string_view group : split(text, ' ')) {
        if (trim(group).empty()) continue;
        const std::vector<std::string_view> parts = split(group, separator);
        if (parts.size() != width) return std::nullopt;
        for (const std::string_view part : parts) {
            const std::optional<double> number = parse_number<double>(part);
            if (!number) return std::nullopt;
            numbers.push_back(*number);
        }
    }
    return numbers;
}

std::string needed_version(const Record& root, std::string_view least) {
    const auto minor_of = [](std::string_view version) {
        const std::vector<std::string_view> parts = split(version, '.');
        return parts.size() < 2 ? 0 : parse_number<int>(parts[1]).value_or(0);
    };
    const std::string_view own = root.text("version");
    int needed = std::max(minor_version(root), minor_of(least));
    if (own == "1.9" && needed == 10) needed = 9;
    return !own.empty() && minor_of(own) >= needed ? std::string(own) : "1." + std::to_string(needed);
}

}  // namespace tw::tiled
