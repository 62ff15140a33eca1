// Shortest paths beside Boost.Graph's A*. Both give every cell of each path.
//
//     bench_paths [FOLDER of Moving AI .map and .map.scen files]
#include <cstdio>
#include <map>
#include <random>

#include <fmt/format.h>

#include "boost_peer.hpp"
#include "timing.hpp"
#include "workloads.hpp"

namespace tw::bench {

namespace {

/// Boost is timed on this many of a map's queries, evenly spread over their lengths.
constexpr std::size_t sample_size = 40;
constexpr std::size_t random_queries = 200;

std::vector<Scenario> make_queries(const Pathfinder& finder) {
    std::mt19937 random(7);
    const Size size = finder.passage().bounds().size();
    const auto anywhere = [&] {
        return Cell{static_cast<int>(random() % size.width), static_cast<int>(random() % size.height)};
    };
    std::vector<Scenario> queries;
    while (queries.size() < random_queries) {
        const Scenario query{anywhere(), anywhere()};
        if (const auto path = finder.find(query.from, query.to))
            queries.push_back({query.from, query.to, path->length});
    }
    return queries;
}

std::vector<Scenario> sample_of(std::vector<Scenario> queries) {
    std::ranges::sort(queries, {}, &Scenario::length);
    std::vector<Scenario> sample;
    const std::size_t count = std::min(sample_size, queries.size());
    sample.reserve(count);
    for (std::size_t i = 0; i < count; ++i) sample.push_back(queries[(2 * i + 1) * queries.size() / (2 * count)]);
    return sample;
}

/// Per query, in the best of three runs. Clears `sound` if any length is not the expected one.
template <class Finder>
double microseconds(Finder& finder, const std::vector<Scenario>& queries, bool& sound) {
    Path path;
    const auto run = [&] {
        for (const Scenario& query : queries)
            sound = finder.find(query.from, query.to, path) && std::abs(path.length - query.length) < 0.011 && sound;
    };
    return best_milliseconds({run}, 3, 1).front() * 1000 / static_cast<double>(queries.size());
}

struct Ratios {
    double unprepared = 0;
    double prepared = 0;
};

Ratios race_boost(Workload& work, bool& sound) {
    std::optional<Pathfinder> finder;
    const double reading =
        best_milliseconds({[&] { finder.emplace(require(Pathfinder::make(work.map, work.options))); }}, 1, 1).front();
    Pathfinder prepared = require(Pathfinder::make(work.map, work.options));
    const double preparing = best_milliseconds({[&] { prepared.prepare(); }}, 1, 1).front();
    if (work.queries.empty()) work.queries = make_queries(prepared);
    // Files list their queries by length, and like ones in a row would flatter the caches.
    std::ranges::shuffle(work.queries, std::mt19937(8));
    const std::vector<Scenario> sample = sample_of(work.queries);

    bool agrees = true;
    BoostPeer peer(finder->passage());
    const double boost = microseconds(peer, sample, agrees);
    const double plain = microseconds(*finder, sample, agrees);
    const double quick = microseconds(prepared, work.queries, agrees);
    fmt::print("{:15} {:8.0f} | {:7.1f} {:8.1f} {:6.1f}x | {:7.0f} {:6.1f} {:8.2f} {:7.1f}x{}\n", work.name, boost,
               reading, plain, boost / plain, preparing, static_cast<double>(prepared.prepared_bytes()) / 1e6, quick,
               boost / quick, agrees ? "" : "  LENGTHS DIFFER");
    sound = sound && agrees;
    return {boost / plain, boost / quick};
}

bool race_all(std::vector<Workload> workloads) {
    for (Workload& work : weighted_and_hex_workloads()) workloads.push_back(std::move(work));
    fmt::print("{:15} {:>8} | {:^24} | {:^32}\n", "", "Boost", "as read", "after prepare()");
    fmt::print("{:15} {:>8} | {:>7} {:>8} {:>7} | {:>7} {:>6} {:>8} {:>8}\n", "map", "us/query", "ms", "us/query",
               "ratio", "ms", "MB", "us/query", "ratio");
    bool sound = true;
    std::map<Family, std::vector<Ratios>> families;
    for (Workload& work : workloads) families[work.family].push_back(race_boost(work, sound));

    constexpr std::array<std::string_view, 4> titles{"game, room and maze", "random", "weighted", "hex"};
    fmt::print("\nGeometric means, as read and prepared:\n");
    for (const auto& [family, all] : families) {
        Ratios mean{1, 1};
        for (const Ratios ratios : all) {
            mean.unprepared *= std::pow(ratios.unprepared, 1.0 / static_cast<double>(all.size()));
            mean.prepared *= std::pow(ratios.prepared, 1.0 / static_cast<double>(all.size()));
        }
        fmt::print("{:20} {:7.1f}x {:8.1f}x\n", titles[static_cast<int>(family)], mean.unprepared, mean.prepared);
    }
    return sound;
}

}  // namespace

}  // namespace tw::bench

int main(int argc, char** argv) {
    const tw::Result<bool> sound = tw::attempt([&] {
        return tw::bench::race_all(argc > 1 ? tw::bench::moving_ai_workloads(argv[1])
                                            : tw::bench::generated_square_workloads());
    });
    if (!sound) fmt::print(stderr, "{}\n", to_string(sound.error()));
    return sound.value_or(false) ? 0 : 1;
}
