// What points at maps, cells and events, and how it follows them.
#pragma once

#include <map>

#include <tilewright/world/delta.hpp>

#include "engine.hpp"

namespace tw::rpg {

/// A data file's place in its project. It may be a bare copy with nothing around it.
struct Site {
    Engine engine = Engine::vx_ace;
    File file;

    /// The root of the project's file of that name. Nothing if there is none, or if only one file may be changed.
    std::optional<Address> open(const Draft& draft, std::string_view stem) const;
    /// The same, but it refuses if there is none.
    Address require_open(const Draft& draft, std::string_view stem) const;
};

/// The event with the commands that name other events changed from each old id to its new one.
Record with_events_renumbered(Engine engine, const Record& event, const std::map<int, int>& ids);
void follow_renumbered_event(Draft& draft, const Address& map, Engine engine, int before, int after);
/// Nothing can take its place in the commands that name it, so they are only pointed out.
void note_removed_event(Draft& draft, const Address& map, const Site& site, int id);

/// Crops or grows the map, and moves all that lies on it or leads to it, in any file of the project.
void resize_map(Draft& draft, const Address& map, const Site& site, CellRect keep);
/// Refuses a size that the engine's editor would not open, unless it is no larger than `allowed`.
void require_map_size(Engine engine, Size size, Size allowed = {});

}  // namespace tw::rpg
