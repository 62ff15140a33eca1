#pragma once

#include <functional>
#include <unordered_map>

#include <tilewright/tools/diff.hpp>

namespace tw {

/// The two versions of one record's cells.
struct CellChanges::Plane {
    std::string layer;
    std::string room;
    LayerId layer_after = 0;
    Cell origin_after;
    Numbers before;
    Numbers after;
    /// Is asked only while the plane is added, so the documents need not outlive it.
    std::function<std::string(std::uint32_t)> spell;
    std::unordered_map<std::uint32_t, std::string> words;
};

}  // namespace tw
