// What is known of entities by their names: the game's own, and those of helper mods that take after them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <tilewright/formats/celeste/map_tree.hpp>

#include "glyphs.hpp"

namespace tw::celeste {

/// How an entity lies around its position.
enum class Form : std::uint8_t {
    centred,
    standing,  ///< Its position is the middle of its base.
    box,
    ghost,     ///< A box that the game does not show.
    platform,  ///< One tile high.
    spikes,    ///< Its position is one end of their base.
    wire,      ///< It runs to its nodes.
    hanging,   ///< From its position down its height.
};

/// Where spikes or a spring point. Each is a quarter turn on from the one before.
enum class Facing : std::uint8_t { up, right, down, left };

struct EntityLook {
    std::string_view name;
    Form form = Form::centred;
    std::uint32_t color = 0;  ///< Where its sprite is not at hand. With 0, one follows from its name.
    Glyph glyph = Glyph::none;
    std::string_view texture;  ///< `{key=fallback}` stands for an attribute.
    std::string_view when;     ///< The look is only for entities that have this flag set.
    Facing facing = Facing::up;
};

/// The looks that entities of one name can have.
struct EntityKind {
    std::span<const EntityLook> looks;  ///< Empty if the name tells nothing.
    Facing facing = Facing::up;
    bool is_exact = false;  ///< Otherwise they are those of a stock entity that its name recalls.

    /// Its form follows from the entity's size where the name does not settle it.
    EntityLook look_of(const Element& entity) const;
};

EntityKind entity_kind(std::string_view name);

/// The mod that an entity, trigger or effect is named for; empty for the game's and Everest's own.
std::string_view helper_of(std::string_view name);
/// The tileset that an entity is made of, or 0.
char32_t tile_type(const Element& entity);

}  // namespace tw::celeste
