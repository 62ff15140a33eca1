#include "budget.hpp"

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/world/sheet_problems.hpp>

namespace tw {

std::int64_t chunked_area(CellRect area) {
    if (area.empty()) return 0;
    constexpr std::int64_t side = CellStore<Tile>::chunk_side;
    const auto covered = [](std::int64_t start, int length) {
        return (ceil_div(start + length, side) - floor_div(start, side)) * side;
    };
    return covered(area.x, area.width) * covered(area.y, area.height);
}

void require_modest_stand_ins(const Map& map, const File& file) {
    std::int64_t pixels = 0;
    std::vector<std::string> names;
    std::set<const Sheet*> seen;
    for (const SheetPtr& sheet : sheets_of(map)) {
        if (!sheet->is_stand_in() || !seen.insert(sheet.get()).second) continue;
        pixels += sheet->size().area();
        names.push_back(sheet->name());
    }
    if (pixels > limits::image_pixels)
        refuse("too-large", {file.display()},
               fmt::format("pictures of more than {} pixels in all are missing or unreadable: {}", limits::image_pixels,
                           listed(names)),
               "Put them back, or name a folder that has them with --assets.");
}

void RepeatBudget::spend(const File& file, std::size_t bytes, const Place& place) {
    if (!seen_.insert(file.identity()).second) repeated_ += static_cast<std::int64_t>(bytes);
    if (repeated_ > limits::file_bytes / 16)
        refuse("too-large", place, fmt::format("{} is named too many times for a file of its size", file.name()));
}

}  // namespace tw
