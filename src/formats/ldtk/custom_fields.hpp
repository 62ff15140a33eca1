// The fields that a project defines for its entities and levels.
#pragma once

#include <functional>

#include <tilewright/world/schema.hpp>

#include "../text/json.hpp"
#include "kinds.hpp"

namespace tw::ldtk {

/// The four iids by which a file names the entity that has this one.
using EntityFinder = std::function<Value(const std::string& iid)>;

/// `#RRGGBB`, as LDtk writes it.
std::string color_text(Color color);

/// Borrows the records.
class CustomField {
public:
    enum class Type { whole, real, string, lines, flag, color, point, choice, path, reference, tile };
    /// As `__type` names them. An enum goes by its own name.
    static constexpr std::array<std::string_view, 11> type_names{
        "Int", "Float", "String", "Multilines", "Bool", "Color", "Point", "Enum", "FilePath", "EntityRef", "Tile"};
    static std::string stored_type(Type type, const Value& enum_uid = {});

    CustomField(const Record& project, const Record& definition);
    /// Those of an entity or a level, or of an entity's definition.
    static std::vector<CustomField> all_of(const Record& project, const Record& owner);

    const Record& definition() const { return *definition_; }
    Type type() const { return type_; }
    /// Null unless it holds values of an enum.
    const Record* enumeration() const { return enumeration_; }
    /// That of the record's field.
    std::string name() const { return std::string(custom_prefix).append(definition_->text("identifier")); }
    std::string type_name() const;

    /// From a field instance. Null if it has its default.
    Value read(Json instance) const;
    /// The owner's values with defaults filled in: one, unless it is an array.
    List values(const Record& owner) const;
    /// What games read.
    Value shown(const Record& owner, const EntityFinder& find_entity) const;
    /// The whole field instance.
    Properties instance(const Record& owner, const EntityFinder& find_entity) const;
    /// What it makes of its owner's picture and colour; null if it has no say.
    Value smart_tile(const Record& owner) const;
    std::optional<Color> smart_color(const Record& owner) const;

    FieldSpec spec() const;
    /// For one value, even of an array.
    FieldSpec item_spec() const;
    /// The value in its proper types. Throws a Refusal if the field cannot hold it.
    Value admitted(const Value& value) const;
    /// As `defaultOverride` and `realEditorValues` have one value.
    Value wrapped(const Value& item) const;

private:
    bool is_array() const { return definition_->flag("isArray"); }
    Value unwrapped(const Value& wrapper) const;
    Value default_value() const;
    Value shown_item(const Value& item, const EntityFinder& find_entity) const;
    const Value& enum_value(const Value& id) const;

    const Record* project_;
    const Record* definition_;
    const Record* enumeration_ = nullptr;
    Type type_ = Type::string;
};

/// The whole numbers of a text such as `3,4`. Empty unless there are just `count`.
std::vector<int> numbers_in(std::string_view text, std::size_t count);

}  // namespace tw::ldtk
