// Tiled's files as records: their kinds, their fields, and where each of the two syntaxes keeps them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/world/schema.hpp>

#include "vocabulary.hpp"

namespace tw::tiled {

namespace kinds {
extern const Kind map, tile_layer, object_layer, image_layer, group, object;
/// A corner of a polygon or a polyline, counted from its object.
extern const Kind point;
/// A tileset that only names its file has that file's stem as its `name`, which is not written.
extern const Kind tileset, tile, collision, shape;
extern const Kind wang_set, wang_color, wang_tile;
/// Of before Tiled 1.5.
extern const Kind terrain, corner_color, edge_color;
extern const Kind object_template;
/// A world's `room` is named after its file in the same way.
extern const Kind world, room, pattern;
}  // namespace kinds

/// The child that some attributes lie in, by its name in each syntax. Null is the element itself.
struct Holder {
    const char* xml = nullptr;
    const char* json = nullptr;
    bool in_editor_settings = false;
};

struct Attribute {
    enum Note : unsigned {
        json_always = 1,  ///< Tiled's JSON has it even when it is the usual value, and a record then does not.
        required = 2,
        read_only = 4,
        rare = 8,       ///< Not offered to a record that lacks it.
        bespoke = 16,   ///< Not simply an attribute; the reader and the speller know it by name.
        numbers = 32,   ///< Text with commas, and an array in JSON.
        positive = 64,  ///< At least 1.
        natural = 128,  ///< At least 0.
    };

    const char* name;  ///< The field's. In the file it is the part after any dot.
    FieldSpec::Type type = FieldSpec::Type::text;
    Value usual;
    unsigned notes = 0;
    const Holder* holder = nullptr;
    std::string choices;             ///< Between spaces.
    const char* xml_name = nullptr;  ///< If it is another than JSON's.

    bool is(Note note) const { return (notes & note) != 0; }
    const char* name_in(Syntax syntax) const;
    const char* holder_in(Syntax syntax) const {
        return !holder ? nullptr : syntax == Syntax::xml ? holder->xml : holder->json;
    }
};

/// How the records of a kind are written.
struct Form {
    struct Children {
        const ListName* list;
        const Kind* kind = nullptr;  ///< Null for layers, which say what they are.
        bool json_always = false;
    };

    const Kind* kind;
    std::string_view tag;
    std::string_view json_type;  ///< The member `type`, where that names the kind.
    std::string_view use;        ///< What a project's classes call it; empty if it has no custom properties.
    std::vector<Attribute> attributes;
    std::vector<Children> children;

    const Attribute* attribute(std::string_view name) const;
    /// Whether JSON uses a member of that name for something other than an attribute.
    bool is_json_structure(std::string_view name) const;
    /// Null if it holds no such records.
    const Children* list_of(const Kind& child) const;
};

const Form& form_of(const Kind& kind);
const Kind& layer_kind(LayerKind kind);

inline bool is_layer(const Kind& kind) { return kind.part == Part::layer; }
inline bool is_object(const Kind& kind) { return &kind == &kinds::object || &kind == &kinds::shape; }
inline bool has_points(const Record& object) { return object.text("shape").starts_with("poly"); }
inline Record point_record(Vec2 at) {
    return Record(kinds::point, {{"x", plain_number(at.x)}, {"y", plain_number(at.y)}});
}
/// A tileset of a map or a template that is defined in another file.
inline bool is_link(const Record& record) { return &record.kind() == &kinds::tileset && record.field("source"); }
/// A tileset without what only the root of a file has.
Record as_part_of_map(Record tileset);

/// A custom property is the field whose name has this in front.
inline constexpr std::string_view custom_prefix = "property.";
inline bool is_custom(std::string_view field) { return field.starts_with(custom_prefix); }
inline std::string custom_field(std::string_view name) { return std::string(custom_prefix).append(name); }
/// Under their own names.
Properties custom_properties(const Record& record);

/// For a room that is a copy: the path of the map that its new file is made from. It is not written.
inline constexpr const char* copied_field = "copy_of";
/// The source text of the child elements that TMX does not have.
inline constexpr std::string_view foreign_field = "other_markup";

}  // namespace tw::tiled
