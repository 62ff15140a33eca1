// Where a project's levels lie in the one map that holds them all.
#pragma once

#include <vector>

#include "definitions.hpp"

namespace tw::ldtk {

struct LevelEntry {
    Json level;  ///< As the project file has it: without its layers, if they are in a file of their own.
    Room room;
};

/// In file order. Levels of the first world at depth 0 keep their coordinates; each other depth and world, which
/// would cover them, is moved below those before it.
std::vector<LevelEntry> lay_out_levels(Json project, int grid_size);

/// A level by itself, at the origin.
Room lone_room(Json level, int grid_size);

}  // namespace tw::ldtk
