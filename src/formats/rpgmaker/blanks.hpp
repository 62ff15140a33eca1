// New maps, events and pages, with every field that RPG Maker would write, and the tree of maps.
#pragma once

#include <tilewright/world/delta.hpp>

#include "../format.hpp"
#include "engine.hpp"

namespace tw::rpg {

Record blank_page(Engine engine);
Record blank_event(Engine engine, int id);
/// As `Format::blank`: the map, and MapInfos and System where they change.
std::vector<EncodedFile> blank_map(const BlankMap& wanted, Loader& loader);

/// The entry of MapInfos with that id, or else that name. The refusal lists the maps.
int map_called(const Record& infos, std::string_view text);
/// After a map's parent was set: makes it that one's last child in the tree. Refuses a parent that cannot be.
void move_in_tree(Draft& draft, const Address& info, Engine engine);

}  // namespace tw::rpg
