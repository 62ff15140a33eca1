// Which layers of a level an auto layer reads, and with which settings its rules run.
#pragma once

#include "art.hpp"
#include "tiler.hpp"

namespace tw::ldtk {

struct Wiring {
    Tiler tiler;
    std::size_t source = 0;            ///< The index of the layer whose values it reads.
    std::optional<std::size_t> cover;  ///< That of the layer whose tiles keep it out of their cells.
};

/// For one of a level's layers. Nothing unless it has rules, a tileset and a source.
std::optional<Wiring> wiring_of(std::span<const LayerInstance> layers, std::size_t index, Json level,
                                const Definitions& definitions, const Art& art);

}  // namespace tw::ldtk
