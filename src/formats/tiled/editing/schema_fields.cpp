// Which fields a Tiled record has or could have, with what it inherits from templates, tiles and classes.
#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "../custom_values.hpp"
#include "../record_markup.hpp"
#include "../tiled_document.hpp"

namespace tw::tiled {

namespace {

using FieldType = FieldSpec::Type;

FieldSpec attribute_spec(const Attribute& attribute) {
    const std::string_view name = attribute.name;
    FieldSpec spec{.name = attribute.name,
                   .type = attribute.type,
                   .inherited = attribute.usual,
                   .is_optional = !attribute.is(Attribute::required),
                   .is_read_only = attribute.is(Attribute::read_only),
                   .has_lines = name == "text"};
    for (const std::string_view word : split(attribute.choices, ' '))
        if (!word.empty()) spec.choices.push_back({word});
    if (attribute.type != FieldType::whole && attribute.type != FieldType::real) return spec;
    spec.least = attribute.is(Attribute::positive)                       ? 1
                 : attribute.is(Attribute::natural) || name == "opacity" ? 0
                                                                         : -limits::pixel_coordinate;
    spec.most = name == "opacity" ? 1.0
                : name == "gid"   ? std::numeric_limits<std::uint32_t>::max()
                                  : limits::pixel_coordinate;
    return spec;
}

/// Whether it is worth showing for a record that lacks it. `whole` has what the record inherits from a template.
bool applies(const Attribute& attribute, const Record& whole) {
    const std::string_view name = attribute.name;
    const std::string_view orientation = whole.text("orientation");
    if (attribute.is(Attribute::rare) || is_link(whole)) return false;
    if (name.starts_with("text")) return whole.field("text") != nullptr;
    if (name == "shape") return !whole.field("text") && whole.number("gid") == 0;
    if (name == "gid" || name == "template") return &whole.kind() == &kinds::object;
    if (name == "hexsidelength") return orientation == "hexagonal";
    if (name.starts_with("stagger")) return orientation == "hexagonal" || orientation == "staggered";
    if (name.starts_with("skew")) return orientation == "oblique";
    if (&whole.kind() == &kinds::tile && (name == "image" || name == "transparentcolor")) return false;
    return true;
}

/// `model` has the property's type, and its name without the prefix.
FieldSpec custom_spec(const Property& model, const ProjectPtr& project) {
    FieldSpec spec = FieldSpec::like(model);
    spec.name = custom_field(model.name);
    spec.label = model.name;
    spec.is_optional = true;
    const std::string_view word = type_word(model.value, model.type);
    if (word == "float") spec.stored_type = "float";
    constexpr auto types = std::to_array<std::pair<std::string_view, FieldType>>({{"string", FieldType::text},
                                                                                  {"int", FieldType::whole},
                                                                                  {"float", FieldType::real},
                                                                                  {"bool", FieldType::flag},
                                                                                  {"color", FieldType::color},
                                                                                  {"file", FieldType::file},
                                                                                  {"object", FieldType::reference}});
    for (const auto& [name, type] : types)
        if (name == word) spec.type = type;
    if (word == "object") spec.target = &kinds::object;
    if (word == "int" || word == "object") {
        spec.least = word == "int" ? std::numeric_limits<int>::min() : 0;
        spec.most = std::numeric_limits<int>::max();
    }
    if (!project || !project->enums.contains(model.type)) return spec;

    const TiledProject::Enum& known = project->enums.at(model.type);
    constexpr std::ptrdiff_t most_flags = 31;
    for (const auto& [index, name] : std::views::zip(std::views::iota(0Z), known.values))
        if (word != "int")
            spec.choices.push_back({name});
        else if (!known.is_flags || index < most_flags)
            spec.choices.push_back({known.is_flags ? std::int64_t{1} << index : index, name});
    spec.is_open = known.is_flags;
    return spec;
}

/// A value of the type that the user named.
Property model_of(const Property& wanted, const ProjectPtr& project) {
    Property model = wanted;
    if (wanted.type.empty() || is_plain_type(wanted.type)) return model;
    if (wanted.type == "list") return {wanted.name, List{}};
    if (project && project->enums.contains(wanted.type))
        model.value = project->enums.at(wanted.type).is_number ? Value(0) : Value("");
    else if (find_class(project, wanted.type, "property"))
        model.value = Properties{};
    else {
        std::vector<std::string> types{"string", "int", "float", "bool", "color", "file", "object", "list"};
        if (project) types.append_range(project->enums | std::views::keys);
        if (project) types.append_range(project->classes | std::views::keys);
        refuse("unknown-type", {}, fmt::format("there is no type of property \"{}\"", wanted.type),
               fmt::format("The types are: {}.", listed(types, 80)));
    }
    return model;
}

/// False if the text is more likely meant for a custom property of that name.
bool assign_points(Draft& draft, const Address& address, std::string_view text) {
    const Record object = draft.at(address);
    const std::optional<std::vector<double>> numbers = parse_groups(text, ',', 2);
    if (!numbers && !has_points(object)) return false;
    if (!numbers || numbers->size() < 4 ||
        std::ranges::any_of(*numbers, [](double n) { return std::abs(n) > limits::pixel_coordinate; }))
        refuse("bad-value", {}, fmt::format("points takes two or more pairs such as 0,0 16,8, not \"{}\"", text));
    if (object.field("text") || object.field("gid")) refuse("cannot-hold", {}, "a text or a tile has no points");
    Record wanted(object.kind(), object.fields());
    if (!has_points(object)) wanted.set("shape", numbers->size() == 4 ? "polyline" : "polygon");
    for (std::size_t i = 0; i < numbers->size(); i += 2)
        wanted.append(point_record({(*numbers)[i], (*numbers)[i + 1]}));
    draft.become(address, wanted);
    return true;
}

/// `path` is a member's name, or several with dots between them.
Value with_member(const Property& owner, std::string_view path, const Schema& schema, const ProjectPtr& project,
                  std::string_view text) {
    Properties members = *owner.value.get<Properties>();
    Properties known = members;
    if (const TiledProject::Class* type = find_class(project, owner.type, "property"))
        known.append_range(type->members);
    const std::string_view name = path.substr(0, path.find('.'));
    const auto model = std::ranges::find(known, name, &Property::name);
    if (model == known.end() || (name != path && !model->value.get<Properties>())) {
        const auto names = known | std::views::transform(&Property::name) | std::ranges::to<std::set>();
        refuse("unknown-field", {}, fmt::format("{} has no member \"{}\"", owner.type, path),
               fmt::format("Its members are: {}.", listed({names.begin(), names.end()}, 80)));
    }
    Property member = *model;
    if (name != path) {
        if (!find(members, name)) member.value = Properties{};
        member.value = with_member(member, path.substr(name.size() + 1), schema, project, text);
    } else {
        const FieldSpec spec = custom_spec(member, project);
        member.value = require(spec.admit(spec.type == FieldType::tree ? schema.parse_tree(text) : text));
        if (spec.type == FieldType::real) member.value = *member.value.number();
    }
    const auto place = std::ranges::find(members, name, &Property::name);
    (place == members.end() ? members.emplace_back() : *place) = std::move(member);
    return members;
}

}  // namespace

Properties TiledDocument::inherited_by(const Draft& draft, const Record& record) const {
    Record base(record.kind());
    if (const std::string_view path = record.text("template"); !path.empty())
        base = attempt([&] { return template_object(draft, path); }).value_or(base);
    for (const char* own : {"id", "x", "y"}) base.unset(own);

    const Tile tile{static_cast<std::uint32_t>(record.number("gid", base.number("gid")))};
    const TileDetails* details = tile.empty() ? nullptr : latest().map().details_of(tile);
    if (details && base.text("type").empty() && !details->type.empty()) base.set("type", details->type);
    const auto inherit = [&](const Properties& properties) {
        for (const Property& property : properties)
            if (!base.field(custom_field(property.name)))
                base.set(normalised({custom_field(property.name), property.value, property.type}, nullptr));
    };
    if (details) inherit(details->properties);
    const std::string_view role = &record.kind() == &kinds::wang_set ? "class" : record.kind().roles.type;
    if (const std::string_view name = record.text(role, base.text(role)); !name.empty())
        if (const TiledProject::Class* type = find_class(project(), name, form_of(record.kind()).use))
            inherit(type->members);
    return base.fields();
}

std::vector<FieldSpec> TiledDocument::fields_of(const Draft& draft, const Address& address) const {
    const Record& record = draft.at(address);
    const Form& form = form_of(record.kind());
    const Record base(record.kind(), inherited_by(draft, record));
    const Record whole = record.field("template") ? detached(record, base) : record;

    std::vector<FieldSpec> specs;
    for (const Attribute& attribute : form.attributes) {
        if (!record.field(attribute.name) && !applies(attribute, whole)) continue;
        FieldSpec& spec = specs.emplace_back(attribute_spec(attribute));
        if (const Property* given = base.field(spec.name)) spec.inherited = given->value;
        // A template's size, shape and text are overridden as a whole.
        if (record.field("template") && (names_include("width height", spec.name) || spec.name.starts_with("text")))
            spec.is_optional = false;
        if (is_link(record) && spec.name == "name") spec.is_read_only = true;
        if (spec.name != "class" && (spec.name != "type" || &record.kind() == &kinds::wang_set)) continue;
        spec.is_open = true;
        if (const ProjectPtr known = project())
            for (const auto& [name, type] : known->classes)
                if (std::ranges::contains(type.uses, form.use)) spec.choices.push_back({name});
    }
    for (const Property& field : record.fields())
        if (!is_custom(field.name) && !form.attribute(field.name)) {
            FieldSpec& spec = specs.emplace_back(FieldSpec::like(field));
            spec.is_optional = true;
            spec.is_read_only = field.name == foreign_field;
        }
    Properties customs = custom_properties(record);
    for (Property& given : custom_properties(base))
        if (!record.field(custom_field(given.name))) customs.push_back(std::move(given));
    for (const Property& custom : customs) {
        FieldSpec& spec = specs.emplace_back(custom_spec(custom, custom.type.empty() ? nullptr : project()));
        spec.inherited = base[spec.name];
    }
    return specs;
}

std::optional<FieldSpec> TiledDocument::new_field(const Draft& draft, const Address& address,
                                                  const Property& wanted) const {
    const Record& record = draft.at(address);
    const Form& form = form_of(record.kind());
    if (is_link(record)) return std::nullopt;
    if (const Attribute* attribute = form.attribute(wanted.name);
        attribute && wanted.type.empty() && wanted.name != "text")
        return attribute_spec(*attribute);
    if (form.use.empty()) return std::nullopt;
    Property model = model_of(wanted, project());
    if (is_custom(model.name)) model.name.erase(0, custom_prefix.size());
    return model.name.empty() ? std::nullopt : std::optional(custom_spec(model, project()));
}

std::vector<std::string> TiledDocument::shorthands(const Record& record) const {
    return is_object(record.kind()) ? std::vector<std::string>{"points"} : std::vector<std::string>();
}

/// `stats.health=3` sets one member of a property that is of a class.
bool TiledDocument::assign_shorthand(Draft& draft, const Address& address, std::string_view key,
                                     std::string_view text) const {
    if (key == "points" && is_object(draft.at(address).kind())) return assign_points(draft, address, text);
    if (is_custom(key)) key.remove_prefix(custom_prefix.size());
    const std::size_t dot = key.find('.');
    if (dot == std::string_view::npos) return false;
    const Record record = draft.at(address);
    const std::string name = custom_field(key.substr(0, dot));
    const Record base(record.kind(), inherited_by(draft, record));
    const Property* found = record.field(name) ? record.field(name) : base.field(name);
    if (!found || !found->value.get<Properties>()) return false;
    Property owner = *found;
    owner.value = with_member(owner, key.substr(dot + 1), *this, project(), text);
    draft.set(address, normalised(std::move(owner), project()));
    return true;
}

std::optional<File> TiledDocument::linked_file(const Draft& draft, const Address& address) const {
    const Record& record = draft.at(address);
    return find_named(record.text(is_link(record)                  ? "source"
                                  : &record.kind() == &kinds::room ? "fileName"
                                                                   : "template"));
}

}  // namespace tw::tiled
