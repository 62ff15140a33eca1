// Event commands as people read them.
#pragma once

#include <span>
#include <vector>

#include <tilewright/core/file.hpp>
#include <tilewright/world/statement.hpp>

#include "engine.hpp"

namespace tw::rpg {

/// `file` is the one that holds them, which tells what the project's maps are called.
std::vector<Statement> statements_of(const List& items, Engine engine, const File& file);
/// As `Schema::restate`.
List restated(std::span<const Value> items, const Statement& wanted, Engine engine, const File& file);

}  // namespace tw::rpg
