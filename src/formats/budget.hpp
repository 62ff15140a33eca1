// What keeps a small file from asking for a great deal of memory, where several readers need the same measure.
#pragma once

#include <set>

#include <tilewright/core/file.hpp>
#include <tilewright/world/map.hpp>

namespace tw {

/// The cells that a store sets aside for this area: all those of every chunk that it touches.
std::int64_t chunked_area(CellRect area);

/// Throws a Refusal if the stand-ins for the map's missing pictures are too large together. No file backs their sizes.
void require_modest_stand_ins(const Map& map, const File& file);

/// Counts what is read a second time because a file names another file over and over.
class RepeatBudget {
public:
    /// Throws a Refusal at `place` once that is too much.
    void spend(const File& file, std::size_t bytes, const Place& place);

private:
    std::set<std::string> seen_;
    std::int64_t repeated_ = 0;
};

}  // namespace tw
