#include "custom_fields.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace tw::ldtk {

namespace {

constexpr std::array<std::string_view, 11> stored_types{"F_Int",  "F_Float",     "F_String", "F_Text",
                                                        "F_Bool", "F_Color",     "F_Point",  "F_Enum",
                                                        "F_Path", "F_EntityRef", "F_Tile"};

Color color_from(const Value& number) { return Color::rgb(floor_to_int(number.number().value_or(0)) & 0xffffff); }

}  // namespace

std::string color_text(Color color) { return fmt::format("#{:02X}{:02X}{:02X}", color.r, color.g, color.b); }

std::vector<int> numbers_in(std::string_view text, std::size_t count) {
    std::vector<int> numbers;
    for (const std::string_view part : split(text, ',')) {
        const std::optional<int> number = parse_number<int>(part);
        if (!number) return {};
        numbers.push_back(*number);
    }
    return numbers.size() == count ? numbers : std::vector<int>();
}

std::string CustomField::stored_type(Type type, const Value& enum_uid) {
    return type == Type::choice ? fmt::format("F_Enum({})", spelled(enum_uid))
                                : std::string(stored_types[std::to_underlying(type)]);
}

CustomField::CustomField(const Record& project, const Record& definition)
    : project_(&project), definition_(&definition) {
    // Early versions write an enum's type as a group.
    const Value& stored = definition["type"];
    const std::span<const Value> parameters = items_of(member_of(stored, "params"));
    const std::string type = parameters.empty() ? spelled(stored) : stored_type(Type::choice, parameters.front());
    const std::size_t bracket = type.find('(');
    if (const auto* known = std::ranges::find(stored_types, type.substr(0, bracket)); known != stored_types.end())
        type_ = static_cast<Type>(known - stored_types.begin());
    if (bracket == std::string::npos) return;
    const std::string uid = type.substr(bracket + 1, type.size() - bracket - 2);
    enumeration_ = project.child(kinds::enumeration, uid);
    if (!enumeration_) enumeration_ = project.child(kinds::external_enum, uid);
}

std::vector<CustomField> CustomField::all_of(const Record& project, const Record& owner) {
    const bool is_level = &owner.kind() == &kinds::level;
    const Record* holder = is_level ? &project
                           : &owner.kind() == &kinds::entity
                               ? ldtk::definition(project, kinds::entity_def, owner["defUid"])
                               : &owner;
    std::vector<CustomField> fields;
    if (!holder) return fields;
    for (const Record& child : holder->children()) {
        if (&child.kind() == (is_level ? &kinds::level_field : &kinds::field_def)) fields.emplace_back(project, child);
    }
    return fields;
}

std::string CustomField::type_name() const {
    std::string name(type_names[std::to_underlying(type_)]);
    if (type_ == Type::lines && !std::ranges::contains(items_of((*project_)["flags"]), Value("UseMultilinesType")))
        name = "String";
    if (enumeration_)
        name = fmt::format("{}Enum.{}", &enumeration_->kind() == &kinds::enumeration ? "Local" : "Extern",
                           enumeration_->text("identifier"));
    return is_array() ? fmt::format("Array<{}>", name) : name;
}

Value CustomField::unwrapped(const Value& wrapper) const {
    const std::span<const Value> parameters = items_of(member_of(wrapper, "params"));
    if (parameters.empty()) return {};
    return type_ == Type::color ? color_from(parameters.front()) : parameters.front();
}

Value CustomField::wrapped(const Value& item) const {
    if (item.is_null()) return {};
    const auto wrap = [](const char* id, const Value& parameter) {
        return Properties{{"id", id}, {"params", List{parameter}}};
    };
    if (const auto* color = item.get<Color>()) return wrap("V_Int", color->r << 16 | color->g << 8 | color->b);
    return wrap(type_ == Type::whole  ? "V_Int"
                : type_ == Type::real ? "V_Float"
                : type_ == Type::flag ? "V_Bool"
                                      : "V_String",
                item);
}

Value CustomField::read(Json instance) const {
    List items;
    for (const Json wrapper : instance["realEditorValues"]) items.push_back(unwrapped(wrapper.to_value()));
    if (items.empty()) return {};
    return is_array() ? items : items.front();
}

Value CustomField::default_value() const {
    Value value = unwrapped((*definition_)["defaultOverride"]);
    if (value.is_null() && !definition_->flag("canBeNull")) {
        if (type_ == Type::whole || type_ == Type::real) value = 0;
        if (type_ == Type::string || type_ == Type::lines) value = "";
        if (type_ == Type::flag) value = false;
        if (type_ == Type::color) value = black;
    }
    if (const std::optional<double> number = value.number())
        return plain_number(
            std::min(std::max(*number, definition_->number("min", *number)), definition_->number("max", 1e300)));
    return value;
}

List CustomField::values(const Record& owner) const {
    const Value& own = owner[name()];
    List all = is_array() ? List(std::from_range, items_of(own)) : List{own};
    for (Value& value : all)
        if (value.is_null()) value = default_value();
    return all;
}

Value CustomField::shown_item(const Value& item, const EntityFinder& find_entity) const {
    if (const auto* color = item.get<Color>()) return color_text(*color);
    const auto* text = item.get<std::string>();
    if (!text) return item;
    if (type_ == Type::reference) return find_entity(*text);
    if (type_ != Type::point && type_ != Type::tile) return item;
    const std::vector<int> at = numbers_in(*text, type_ == Type::point ? 2 : 4);
    if (at.empty()) return {};
    if (type_ == Type::point) return Properties{{"cx", at[0]}, {"cy", at[1]}};
    return Properties{
        {"tilesetUid", (*definition_)["tilesetUid"]}, {"x", at[0]}, {"y", at[1]}, {"w", at[2]}, {"h", at[3]}};
}

Value CustomField::shown(const Record& owner, const EntityFinder& find_entity) const {
    List all = values(owner);
    for (Value& value : all) value = shown_item(value, find_entity);
    return is_array() ? all : all.front();
}

Properties CustomField::instance(const Record& owner, const EntityFinder& find_entity) const {
    const Value& own = owner[name()];
    List real;
    for (const Value& item : is_array() ? items_of(own) : std::span(&own, own.is_null() ? 0 : 1))
        real.push_back(wrapped(item));
    return {{"__identifier", (*definition_)["identifier"]},
            {"__type", type_name()},
            {"__value", shown(owner, find_entity)},
            {"__tile", smart_tile(owner)},
            {"defUid", (*definition_)["uid"]},
            {"realEditorValues", std::move(real)}};
}

const Value& CustomField::enum_value(const Value& id) const {
    static const Value null;
    for (const Value& value : items_of(enumeration_ ? (*enumeration_)["values"] : null))
        if (member_of(value, "id") == id) return value;
    return null;
}

Value CustomField::smart_tile(const Record& owner) const {
    if (definition_->text("editorDisplayMode") != "EntityTile") return {};
    const List all = values(owner);
    if (all.empty()) return {};
    return type_ == Type::tile ? shown_item(all.front(), {}) : member_of(enum_value(all.front()), "tileRect");
}

std::optional<Color> CustomField::smart_color(const Record& owner) const {
    if (!definition_->flag("useForSmartColor")) return std::nullopt;
    for (const Value& value : values(owner)) {
        if (const auto* color = value.get<Color>()) return *color;
        if (const Value& choice = enum_value(value); !choice.is_null()) return color_from(member_of(choice, "color"));
    }
    return std::nullopt;
}

FieldSpec CustomField::item_spec() const {
    using enum FieldSpec::Type;
    constexpr std::array types{whole, real, text, text, flag, color, text, text, file, reference, text};
    FieldSpec spec{.name = name(),
                   .type = types[std::to_underlying(type_)],
                   .inherited = default_value(),
                   .label = std::string(definition_->text("identifier")),
                   .least = (*definition_)["min"].number(),
                   .most = (*definition_)["max"].number(),
                   .target = type_ == Type::reference ? &kinds::entity : nullptr,
                   .is_optional = true,
                   .has_lines = type_ == Type::lines};
    if (enumeration_)
        for (const Value& value : items_of((*enumeration_)["values"])) spec.choices.push_back({member_of(value, "id")});
    return spec;
}

FieldSpec CustomField::spec() const {
    if (!is_array()) return item_spec();
    return {.name = name(),
            .type = FieldSpec::Type::tree,
            .inherited = List{},
            .label = item_spec().label,
            .is_optional = true};
}

Value CustomField::admitted(const Value& value) const {
    const FieldSpec spec = item_spec();
    const auto refuse_as_not = [&](const Value& given, std::string_view wanted) {
        refuse("bad-value", {}, fmt::format("{} takes {}, not {}", spec.label, wanted, to_json(given)));
    };
    const auto admit = [&](const Value& given) {
        if (given.is_null()) return given;
        Value item = require(spec.admit(given));
        if (type_ == Type::choice && enum_value(item).is_null()) refuse_as_not(item, "a value of its enum");
        if (type_ == Type::point && numbers_in(spelled(item), 2).empty()) refuse_as_not(item, "a cell as X,Y");
        if (type_ == Type::tile && numbers_in(spelled(item), 4).empty())
            refuse_as_not(item, "pixels of its tileset as X,Y,W,H");
        if (type_ == Type::color && item.get<Color>()->a != 255) refuse_as_not(item, "an opaque colour");
        return item;
    };
    if (!is_array() || value.is_null()) return admit(value);
    if (!value.get<List>()) refuse_as_not(value, R"(a list such as ["a", "b"])");
    const auto count = static_cast<double>(items_of(value).size());
    if (count > definition_->number("arrayMaxLength", count))
        refuse_as_not(value, fmt::format("at most {} values", definition_->number("arrayMaxLength")));
    return items_of(value) | std::views::transform(admit) | std::ranges::to<List>();
}

}  // namespace tw::ldtk
