// Levels that a game makes up as it runs, drawn by the rules of an LDtk project.
//
//     const auto rules = tw::require(tw::ldtk::Rules::load("world.ldtk"));
//     tw::Map cave = tw::require(rules.level({.size = {3, 2}, .grids = {{"Walls", {1, 0, 1, 1, 1, 1}}}, .seed = 7}));
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/formats/loader.hpp>

namespace tw::ldtk {

struct Blueprint {
    Size size;  ///< In the cells of the project's main IntGrid layer.
    /// The values of IntGrid layers by their names, row after row. Other layers start empty.
    std::map<std::string, std::vector<std::uint32_t>> grids;
    int seed = 0;                              ///< That of every layer.
    std::vector<std::string> biomes;           ///< What the level's biome field holds.
    std::vector<std::string> optional_groups;  ///< The optional groups of rules that are switched on, by name.
};

/// A project's layers, tilesets and rules, read once. Copies share them, and any thread may use one.
class Rules {
public:
    [[nodiscard]] static Result<Rules> load(const File& project, LoadOptions options = {});
    [[nodiscard]] static Result<Rules> load(std::string_view path, LoadOptions options = {});

    /// A map with every layer of the project. Painting its IntGrid layers keeps their tiles up to date.
    [[nodiscard]] Result<Map> level(const Blueprint& blueprint) const;

private:
    struct Shared;
    explicit Rules(std::shared_ptr<Shared> shared) : shared_(std::move(shared)) {}

    std::shared_ptr<Shared> shared_;
};

}  // namespace tw::ldtk
