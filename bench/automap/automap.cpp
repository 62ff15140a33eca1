// Tiled's automapping against a plain loop over rules and cells, and the cost of one painted cell.
//
//     bench_automap [MAP RULES]...
//
// Each map is repeated to the size that is measured. Without arguments, a generated map and its 47 rules are used.
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/core/hash.hpp>
#include <tilewright/formats/loader.hpp>
#include <tilewright/world/history.hpp>

#include "../../src/formats/tiled/automapping/rule_list.hpp"
#include "../../tests/formats/automapping_oracle.hpp"
#include "timing.hpp"

namespace tw::bench::automap {

namespace {

namespace engine = tiled::automap;

struct Sample {
    File map;
    File rules;
};

template <class GidAt>
std::string layer_text(std::string_view name, Size size, GidAt gid_at) {
    std::vector<std::uint32_t> gids;
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x) gids.push_back(gid_at(Cell{x, y}));
    return fmt::format(R"(<layer name="{}"><data encoding="csv">{}</data></layer>)", name, fmt::join(gids, ","));
}

/// Caves, and a rule for each of the 47 ways in which a wall can meet its neighbours.
Sample generated() {
    constexpr std::uint32_t ignore = 2;
    constexpr std::uint32_t empty = 4;
    constexpr std::uint32_t wall = 6;
    constexpr std::array<Cell, 8> around{{{1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}, {0, 0}}};
    CellStore<std::uint32_t> input;
    CellStore<std::uint32_t> output;
    int rules = 0;
    for (unsigned ways = 0; ways < 256; ++ways) {
        const auto has = [&](unsigned side) { return (ways >> side % 8 & 1) != 0; };
        const auto counts = [&](unsigned side) { return side % 2 == 0 || (has(side - 1) && has(side + 1)); };
        if (std::ranges::any_of(std::array{1U, 3U, 5U, 7U}, [&](unsigned side) { return has(side) && !counts(side); }))
            continue;
        const Cell corner{4 * rules++, 0};
        for (unsigned side = 0; side < 8; ++side)
            input.set(corner + around[side], !counts(side) ? ignore : has(side) ? wall : empty);
        input.set(corner + Cell{1, 1}, wall);
        output.set(corner + Cell{1, 1}, wall + rules);
    }
    const auto map_text = [](Size size, const std::string& layers) {
        return fmt::format(
            R"(<map width="{}" height="{}" tilewidth="1" tileheight="1"><tileset firstgid="1" source=":/automap-tiles.tsx"/>)"
            R"(<tileset firstgid="6" name="t" tilewidth="1" tileheight="1"><image source="t.png"/></tileset>{}</map>)",
            size.width, size.height, layers);
    };
    const auto cave = [&](Cell cell) {
        const double height = std::sin(cell.x * 0.31) + std::sin(cell.y * 0.27) + std::sin((cell.x + cell.y) * 0.13);
        return height + hash_cell(cell, 1) % 100 / 80.0 > 0.6 ? wall : 0;
    };
    const Size size{4 * rules, 3};
    const File folder = File::in_memory(
        {{"t.png", encode_png(Image({8, 8}))},
         {"caves.tmx", map_text({256, 256}, layer_text("plan", {256, 256}, cave))},
         {"rules.tmx",
          map_text(size, layer_text("input_plan", size, [&](Cell cell) { return input.at(cell); }) +
                             layer_text("output_walls", size, [&](Cell cell) { return output.at(cell); }))}});
    return {*folder.find("caves.tmx"), *folder.find("rules.tmx")};
}

/// The map, repeated until it has that many cells a side.
DocumentPtr repeated(const Sample& sample, int side, Loader& loader) {
    DocumentPtr document = require(loader.open(sample.map));
    const Map original = document->map();
    History history(document->map(), 0);
    Edit edit = history.begin({});
    require(edit.resize({0, 0, side, side}));
    for (const Layer& layer : original.layers) {
        if (!layer.cells()) continue;
        for (int y = 0; y < side; ++y)
            for (int x = 0; x < side; ++x)
                edit.set_tile(layer.id, {x, y},
                              layer.cells()->tiles.at({x % original.cells.width, y % original.cells.height}));
    }
    edit.commit();
    return document;
}

void whole_map(benchmark::State& state, const Sample& sample) {
    Loader loader;
    const DocumentPtr document = repeated(sample, 1024, loader);
    const Map& map = document->map();
    const engine::Job job{engine::load_rules(sample.rules, sample.map, loader)};
    if (!engine::Oracle(map, job).agrees_with(run(map, job)))
        state.SkipWithError("the result differs from that of the plain loop");
    for ([[maybe_unused]] auto turn : state) {
        const auto best =
            best_milliseconds({[&] { run(map, job); }, [&] { const engine::Oracle plain(map, job); }}, 3, 2);
        state.SetIterationTime(best[0] / 1000);
        state.counters["plain_loop_ms"] = best[1];
        state.counters["times_as_fast"] = best[1] / best[0];
    }
}

/// Erases a cell that the rules read, runs them as the editor does, and takes that back.
void one_cell(benchmark::State& state, const Sample& sample) {
    Loader loader;
    const DocumentPtr document = repeated(sample, static_cast<int>(state.range(0)), loader);
    History history(document->map());
    Edit whole = history.begin({});
    require(document->run_rules(whole, {.rules = sample.rules}));
    whole.commit();
    const Map& map = document->map();
    const LayerId layer =
        require(map.find_layer(engine::load_rules(sample.rules, sample.map, loader).front()->inputs.front()));
    Cell cell{20, 20};
    while (map.layer(layer)->cells()->tiles.at(cell).empty() && cell.x < 60) ++cell.x;
    for ([[maybe_unused]] auto turn : state) {
        Edit edit = history.begin({});
        require(edit.paint(layer, cell, Ink::exact(0)));
        require(
            document->run_rules(edit, {.rules = sample.rules, .region = CellRect::at(cell, {1, 1}), .painted = layer}));
    }
}

void add(const Sample& sample) {
    const std::string name = sample.map.parent().name() + '/' + sample.map.name();
    benchmark::RegisterBenchmark(("whole_map/" + name).c_str(), whole_map, sample)
        ->Iterations(1)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
    benchmark::RegisterBenchmark(("one_cell/" + name).c_str(), one_cell, sample)
        ->ArgName("side")
        ->Arg(64)
        ->Arg(1024)
        ->Iterations(200)
        ->Unit(benchmark::kMicrosecond);
}

}  // namespace

}  // namespace tw::bench::automap

int main(int argc, char** argv) {
    using namespace tw;
    benchmark::Initialize(&argc, argv);
    if (argc < 3) bench::automap::add(bench::automap::generated());
    for (int i = 1; i + 1 < argc; i += 2)
        bench::automap::add({require(File::open(argv[i])), require(File::open(argv[i + 1]))});
    benchmark::RunSpecifiedBenchmarks();
}
