#include "plain_grid.hpp"

#include <algorithm>
#include <ranges>

namespace tw {

Record plain_map_record(Size size) { return Record(plain_map_kind, {{"width", size.width}, {"height", size.height}}); }

Size size_in(const Record& map) {
    return {static_cast<int>(map.number("width")), static_cast<int>(map.number("height"))};
}

std::vector<FieldSpec> fixed_fields(const Record& record) {
    std::vector<FieldSpec> fields;
    for (const Property& field : record.fields()) fields.emplace_back(FieldSpec::like(field)).is_read_only = true;
    return fields;
}

void resize_layers(Draft& draft, const Address& map, CellRect keep, std::uint32_t filler) {
    const Record before = draft.at(map);
    draft.set(map, "width", keep.width);
    draft.set(map, "height", keep.height);
    std::vector<std::uint32_t> row(keep.width);
    for (const Record& layer : before.children()) {
        Numbers cells;
        for (int y = 0; y < keep.height; ++y) {
            layer.cells().read_row({keep.x, keep.y + y}, row);
            std::ranges::replace(row, 0U, filler);
            cells.write_row({0, y}, row);
        }
        draft.set_cells(map / layer, cells);
    }
}

Binding bind_in_order(const Draft& draft, const Map& map) {
    Binding binding;
    for (const auto [layer, record] : std::views::zip(map.layers, draft.at({}).children()))
        binding.layers[layer.id].record = Address{} / record;
    return binding;
}

}  // namespace tw
