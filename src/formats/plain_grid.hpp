// The records of a format that holds nothing but layers of cells, all of one size.
#pragma once

#include <tilewright/world/source.hpp>

namespace tw {

inline constexpr Kind plain_map_kind{.name = "map", .part = Part::map};
inline constexpr Kind plain_layer_kind{
    .name = "layer", .part = Part::layer, .key = "name", .roles = {.name = "name"}, .has_cells = true};

Record plain_map_record(Size size);
Size size_in(const Record& map);
/// The record's fields, none of which can be set.
std::vector<FieldSpec> fixed_fields(const Record& record);
/// New cells hold `filler`.
void resize_layers(Draft& draft, const Address& map, CellRect keep, std::uint32_t filler);
/// The map's nth layer shows the nth record.
Binding bind_in_order(const Draft& draft, const Map& map);

}  // namespace tw
