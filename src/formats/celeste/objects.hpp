// The entities, triggers and Fillers of a map as Objects.
#pragma once

#include <span>

#include "figures.hpp"
#include "rooms.hpp"

namespace tw::celeste {

Object trigger_object(const Element& trigger, const Level& level, std::size_t room);
/// One that is made of these rules' tiles gets no figure.
Object entity_object(const Element& entity, const Level& level, std::size_t room, const RuleFile& rules,
                     FigureMaker& figures);
Object filler_object(CellRect cells);

/// The indexes of the rooms in the order of their objects: the start room comes first, so that its spawn does.
std::vector<std::size_t> object_order(const Element& root, std::span<const Level> levels);

}  // namespace tw::celeste
