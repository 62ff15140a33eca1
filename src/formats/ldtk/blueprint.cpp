// A blueprint becomes the barest level that LDtk itself would open: one without tiles, which the reader then makes.
#include <tilewright/formats/ldtk.hpp>

#include <algorithm>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "project.hpp"
#include "world_layout.hpp"

namespace tw::ldtk {

namespace {

void require_among(const std::string& name, const std::vector<std::string>& names, const char* code,
                   std::string_view what) {
    if (!std::ranges::contains(names, name))
        refuse(code, {}, fmt::format("the project has no {} named \"{}\"", what, name),
               names.empty() ? "It has none at all." : fmt::format("It has: {}.", listed(names, 60)));
}

void require_known_names(const Blueprint& blueprint, Json project, const Definitions& definitions) {
    std::vector<std::string> grids;
    std::vector<std::string> groups;
    std::vector<std::string> biomes;
    for (const LayerDefinition& layer : definitions.layers | std::views::values) {
        if (layer.json["type"].string_or() == "IntGrid") grids.emplace_back(layer.json["identifier"].string());
        if (!layer.rules) continue;
        if (layer.rules->fault) throw Refusal(*layer.rules->fault);
        for (const RuleGroup& group : layer.rules->groups)
            if (group.is_optional) groups.push_back(group.name);
    }
    for (const char* list : {"enums", "externalEnums"})
        for (const Json type : project["defs"][list])
            for (const Json value : type["values"]) biomes.emplace_back(value["id"].string());
    for (const std::string& name : blueprint.grids | std::views::keys)
        require_among(name, grids, "unknown-layer", "IntGrid layer");
    for (const std::string& name : blueprint.optional_groups)
        require_among(name, groups, "bad-value", "optional group");
    for (const std::string& name : blueprint.biomes) require_among(name, biomes, "bad-value", "biome");
}

std::string bare_level(const Blueprint& blueprint, Json project, const Definitions& definitions) {
    std::vector<std::string> layers;
    List fields;
    for (const Json layer : project["defs"]["layers"]) {
        std::vector<int> chosen;
        if (const auto& rules = definitions.layer(layer["uid"]).rules) {
            for (const RuleGroup& group : rules->groups)
                if (std::ranges::contains(blueprint.optional_groups, group.name)) chosen.push_back(group.uid);
            if (rules->biome_field)
                fields.emplace_back(Properties{{"defUid", *rules->biome_field},
                                               {"__value", List(blueprint.biomes.begin(), blueprint.biomes.end())}});
        }
        const auto grid = blueprint.grids.find(std::string(layer["identifier"].string()));
        layers.push_back(fmt::format(
            R"({{"layerDefUid":{},"seed":{},"optionalRules":[{}]{}}})", layer["uid"].integer(), blueprint.seed,
            fmt::join(chosen, ","),
            grid == blueprint.grids.end() ? "" : fmt::format(R"(,"intGridCsv":[{}])", fmt::join(grid->second, ","))));
    }
    return fmt::format(R"({{"identifier":"Level","pxWid":{},"pxHei":{},"fieldInstances":{},"layerInstances":[{}]}})",
                       std::int64_t{blueprint.size.width} * definitions.grid_size,
                       std::int64_t{blueprint.size.height} * definitions.grid_size, to_json(fields),
                       fmt::join(layers, ","));
}

}  // namespace

struct Rules::Shared {
    Shared(const File& project, LoadOptions options)
        : file(project),
          json(read_json(project)),
          definitions(std::make_shared<const Definitions>(json->root())),
          loader(std::move(options)) {}

    File file;
    JsonPtr json;
    std::shared_ptr<const Definitions> definitions;
    Loader loader;
};

Result<Rules> Rules::load(const File& project, LoadOptions options) {
    return attempt([&] { return Rules(std::make_shared<Shared>(project, std::move(options))); });
}

Result<Rules> Rules::load(std::string_view path, LoadOptions options) {
    return File::open(path).and_then([&](const File& project) { return load(project, std::move(options)); });
}

Result<Map> Rules::level(const Blueprint& blueprint) const {
    return attempt([&] {
        auto& [file, json, definitions, loader] = *shared_;
        if (blueprint.size.empty()) refuse("bad-value", {}, "a level needs at least one cell");
        require_known_names(blueprint, json->root(), *definitions);
        const JsonFile level(bare_level(blueprint, json->root(), *definitions), "the blueprint");
        Map map{.name = file.stem(), .rooms = {lone_room(level.root(), definitions->grid_size)}};
        const ShownProject shown(json->root(), file, definitions, {level.root()}, loader, map);
        if (const Findings& faults = shown.reading_faults; !faults.empty())
            refuse(faults.front().code, {.cell = faults.front().place.cell}, faults.front().message);
        return map;
    });
}

}  // namespace tw::ldtk
