// Where records lie in the map's pixels, whatever the units of their fields. Changes refuse by throwing.
#pragma once

#include <optional>
#include <vector>

#include <tilewright/world/history.hpp>

namespace tw::editor {

/// The field that plays the role, if the record has one that can be set.
std::optional<FieldSpec> role_field(const Source& source, const Address& address, std::string_view Kind::Roles::* role);
/// The record's own value, or else what it inherits.
const Value& value_of(const Record& record, const FieldSpec& field);

/// That of a record of this kind that is still to be added to `parent`.
Affine placement_in(const Source& source, const Address& parent, const Kind& kind);
/// Before its layer's offset, as all of these.
Vec2 position_of(const Source& source, const Address& address);
/// As far as its fields can say. Its points go along.
void shift(Edit& edit, const Address& address, Vec2 by);
/// Whatever its points do is up to its format.
void shift_alone(Edit& edit, const Address& address, Vec2 by);
/// Clockwise, in degrees.
void turn(Edit& edit, const Address& address, double degrees, Vec2 about);

/// An object's nodes, or its polygon's corners.
std::vector<Vec2> points_of(const Source& source, const Address& object);
void shift_point(Edit& edit, const Address& object, std::size_t index, Vec2 by);
/// It gets that index.
void add_point(Edit& edit, const Address& object, std::size_t index, Vec2 position);
void remove_point(Edit& edit, const Address& object, std::size_t index);

}  // namespace tw::editor
