// The maps and queries that paths are timed on.
#pragma once

#include <string>
#include <vector>

#include <tilewright/formats/scenarios.hpp>
#include <tilewright/nav/passage.hpp>

namespace tw::bench {

/// Each family has its own target.
enum class Family { structured, random, weighted, hexagonal };

struct Workload {
    std::string name;
    Family family = Family::structured;
    Map map;
    PassageOptions options;
    std::vector<Scenario> queries;  ///< If there are none, random ones are used.
};

/// Each NAME.map that has a NAME.map.scen beside it.
std::vector<Workload> moving_ai_workloads(const std::string& folder);
/// Stand-ins for those: caves, rooms, a maze and scattered obstacles.
std::vector<Workload> generated_square_workloads();
std::vector<Workload> weighted_and_hex_workloads();

}  // namespace tw::bench
