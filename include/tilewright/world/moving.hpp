// Moving, turning and mirroring records in the map's pixels, whatever the units of their fields.
//
//     auto edit = history.begin("Step aside");
//     if (tw::shift_record(edit, door, {16, 0})) edit.commit();
#pragma once

#include <optional>
#include <vector>

#include <tilewright/world/history.hpp>

namespace tw {

// Like a Draft, these five throw a Refusal for an address that leads nowhere.

/// The field that plays the role, if the record has one that can be set.
std::optional<FieldSpec> role_field(const Source& source, const Address& address, std::string_view Kind::Roles::* role);
/// The record's own value, or else what it inherits.
const Value& value_or_inherited(const Record& record, const FieldSpec& field);
/// That of a record of this kind that is still to be added to `parent`.
Affine placement_in(const Source& source, const Address& parent, const Kind& kind);
/// Before its layer's offset, as all positions here.
Vec2 position_of(const Source& source, const Address& address);
/// An object's nodes, or its polygon's corners.
std::vector<Vec2> points_of(const Source& source, const Address& object);

/// As far as its fields can say. Its points go along.
[[nodiscard]] Result<> shift_record(Edit& edit, const Address& address, Vec2 by);
/// Whatever its points do is up to its format.
[[nodiscard]] Result<> shift_alone(Edit& edit, const Address& address, Vec2 by);
/// Clockwise, in degrees.
[[nodiscard]] Result<> turn_record(Edit& edit, const Address& address, double degrees, Vec2 about);

enum class Mirroring { left_right, top_bottom };
/// Mirrors its picture, its turn and its points, as far as it has them, about its own position.
[[nodiscard]] Result<> mirror_record(Edit& edit, const Address& address, Mirroring way);

[[nodiscard]] Result<> shift_point(Edit& edit, const Address& object, std::size_t index, Vec2 by);
/// It gets that index.
[[nodiscard]] Result<> add_point(Edit& edit, const Address& object, std::size_t index, Vec2 position);
[[nodiscard]] Result<> remove_point(Edit& edit, const Address& object, std::size_t index);

}  // namespace tw
