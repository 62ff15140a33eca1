// LDtk's rules on 1024x1024 cells, beside a plain loop over rules and cells, which must give the same tiles.
//
//     bench_ldtk_rules [PROJECT.ldtk...]
//
// A project's largest level is repeated to fill the grid, and all its auto layers are run. With no project, a cave and
// its rules are generated.
#include <cstdio>
#include <ranges>

#include <fmt/format.h>

#include <tilewright/core/parallel.hpp>

#include "../../src/formats/ldtk/project.hpp"
#include "../../src/formats/ldtk/world_layout.hpp"
#include "../../tests/formats/ldtk_oracle.hpp"
#include "timing.hpp"

namespace tw::bench::ldtk_rules {

namespace {

using namespace tw::ldtk;

constexpr int side = 1024;

/// Props, the borders of two materials with their mirror images, and a fill for each.
std::string generated_project() {
    std::string rules;
    int uid = 10;
    const auto add = [&](std::string_view pattern, std::string_view more) {
        rules += fmt::format(R"({}{{"uid":{},"size":3,"pattern":[{}],"tileRectsIds":[[{}],[{}]],{}}})",
                             rules.empty() ? "" : ",", uid, pattern, uid, uid + 1, more);
        ++uid;
    };
    for (const int value : {1, 2}) {
        add(fmt::format("0,0,0,0,-1000001,0,0,{},0", value), R"("chance":0.3,"tileRandomXMin":-2,"tileRandomXMax":2)");
        add(fmt::format("0,{},0,0,-1000001,0,0,0,0", value), R"("perlinActive":true,"xModulo":2)");
        for (int sides = 0; sides < 15; ++sides) {
            const auto at = [&](int bit) { return (sides >> bit & 1) != 0 ? value : -value; };
            add(fmt::format("0,{},0,{},{},{},0,{},0", at(0), at(1), value, at(2), at(3)), R"("breakOnMatch":true)");
        }
        add(fmt::format("{},0,0,0,{},0,0,0,0", -value, value), R"("breakOnMatch":true,"flipX":true,"flipY":true)");
        add(fmt::format("0,0,0,0,{},0,0,0,0", value), R"("breakOnMatch":true)");
    }
    std::string cave;
    for (int i = 0; i < 128 * 128; ++i) {
        const double height = oracle::noise({1, 0.13, 2}, 0, {i % 128, i / 128});
        cave += fmt::format("{}{}", i == 0 ? "" : ",", height < 0 ? 0 : height < 0.5 ? 1 : 2);
    }
    return fmt::format(
        R"({{"defs":{{"tilesets":[{{"uid":1,"tileGridSize":8,"pxWid":128,"pxHei":128}}],"layers":[{{"uid":2,"identifier":"Cave",
        "type":"IntGrid","gridSize":8,"tilesetDefUid":1,"intGridValues":[{{"value":1}},{{"value":2}}],
        "autoRuleGroups":[{{"rules":[{}]}}]}}]}},"levels":[{{"identifier":"A","pxWid":1024,"pxHei":1024,
        "layerInstances":[{{"layerDefUid":2,"autoLayerTiles":[],"intGridCsv":[{}]}}]}}]}})",
        rules, cave);
}

struct Job {
    Tiler tiler;
    std::vector<std::uint32_t> values;
    CellStore<std::uint32_t> store;
};

std::vector<Job> jobs_of(const File& file) {
    const JsonPtr project = read_json(file);
    const auto definitions = std::make_shared<const Definitions>(project->root());
    const LevelEntry largest = std::ranges::max(lay_out_levels(project->root(), definitions->grid_size), {},
                                                [](const LevelEntry& entry) { return entry.room.area.size().area(); });
    const Json path = largest.level["externalRelPath"];
    const JsonPtr external = path ? read_json(file.parent().find(path.string()).value_or(file)) : nullptr;
    Loader loader;
    Map map{.rooms = {largest.room}};
    const ShownProject shown(project->root(), file, definitions, {external ? external->root() : largest.level}, loader,
                             map);

    std::vector<Job> jobs;
    for (const ShownLayer& layer : shown.levels.front().layers) {
        if (!layer.rules) continue;
        Job& job = jobs.emplace_back(layer.rules->tiler());
        const Ground ground = layer.rules->ground(map);
        const Size size = std::exchange(job.tiler.source_size, {side, side});
        job.tiler.size = {side, side};
        for (int i = 0; i < side * side; ++i)
            job.values.push_back(
                ground.values->at(ground.corner + Cell{i % side % size.width, i / side % size.height}));
        job.store.write(job.tiler.cells(), job.values);
    }
    return jobs;
}

bool race(const File& file) {
    const std::vector<Job> jobs = jobs_of(file);
    const auto compiled = [](const Job& job) { return job.tiler.run({{}, &job.store}, job.tiler.cells()); };
    const auto plain = [](const Job& job) { return oracle::PlainLoop(job.tiler, job.values).run(); };
    std::size_t rules = 0;
    std::size_t tiles = 0;
    for (const Job& job : jobs) {
        const auto expected = plain(job);
        if (!oracle::agrees(compiled(job), expected)) {
            fmt::print(stderr, "{}: the compiled rules and the plain loop disagree\n", file.name());
            return false;
        }
        rules += std::ranges::count_if(job.tiler.list->rules, [&](const Rule& rule) { return job.tiler.uses(rule); });
        for (const auto& own : expected) tiles += own.size();
    }
    const auto all = [&](const auto& run) {
        return [&] {
            for (const Job& job : jobs) benchmark::DoNotOptimize(run(job));
        };
    };
    const double slow = best_milliseconds({all(plain)}, 1, 2).front();
    const std::vector<double> quick = best_milliseconds({all(compiled), [&] { with_threads(1, all(compiled)); }}, 2, 4);
    fmt::print("| {} | {} | {} | {:.0f} | {:.1f} | {:.1f} | {:.0f}x |\n", file.stem(), rules, tiles, slow, quick[1],
               quick[0], slow / quick[0]);
    return true;
}

int run(std::span<char*> paths) {
    fmt::print("| Project | Rules | Tiles | Plain loop, ms | One thread, ms | {} threads, ms | Ratio |\n",
               thread_count());
    fmt::print("|---|--:|--:|--:|--:|--:|--:|\n");
    bool agreed =
        !paths.empty() || race(*File::in_memory({{"generated.ldtk", generated_project()}}).find("generated.ldtk"));
    for (const char* path : paths) agreed = race(require(File::open(path))) && agreed;
    return agreed ? 0 : 1;
}

}  // namespace

}  // namespace tw::bench::ldtk_rules

int main(int count, char** arguments) {
    const auto status = tw::attempt([&] { return tw::bench::ldtk_rules::run({arguments + 1, arguments + count}); });
    if (!status) fmt::print(stderr, "{}\n", to_string(status.error()));
    return status.value_or(2);
}
