#include <tilewright/tools/rule_book.hpp>

#include <ranges>

#include <fmt/format.h>

#include <tilewright/world/shapes.hpp>

namespace tw {

bool gives_verdicts(const Map& map, const Layer& layer) {
    const CellLayer* cells = layer.cells();
    return cells && !rules_of(*cells).verdicts(map, layer, cells->bounds.origin()).empty();
}

Result<List> verdicts_at(const Map& map, const Scope& scope, Cell cell) {
    return attempt([&] {
        const LayerId named = scope.layer ? require(map.find_layer(*scope.layer, scope.room)) : 0;
        List verdicts;
        for (const Layer& layer : map.layers | std::views::reverse) {
            const bool is_meant =
                named != 0 ? layer.id == named : is_paintable(layer) && belongs_to(layer, scope.room.value_or(0));
            if (!is_meant || !gives_verdicts(map, layer)) continue;
            const CellRect area = layer.cells()->bounds;
            if (!area.contains(area.origin() + cell))
                refuse("usage", {},
                       fmt::format("cell {},{} is outside the {}x{} room", cell.x, cell.y, area.width, area.height));
            verdicts.append_range(rules_of(*layer.cells()).verdicts(map, layer, area.origin() + cell));
        }
        if (verdicts.empty()) refuse("no-rules", {}, fmt::format("{} has no rules", scope.layer.value_or("this room")));
        return verdicts;
    });
}

}  // namespace tw
