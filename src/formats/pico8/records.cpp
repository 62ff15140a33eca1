#include "records.hpp"

#include <fmt/format.h>

#include <tilewright/core/text.hpp>

namespace tw::pico8 {

namespace {

constexpr CellRect own_pixels{0, 0, sheet_size.width, sheet_size.height / 2};

template <class NumberAt>
Numbers numbers_in(CellRect area, NumberAt number_at) {
    Numbers numbers;
    std::vector<std::uint32_t> row(area.width);
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; ++x) row[x] = number_at(x, y);
        numbers.write_row({0, y}, row);
    }
    return numbers;
}

template <class Store>
void store_cells(const Record& record, CellRect area, std::uint32_t count, Store store) {
    record.cells().for_each([&](Cell cell, std::uint32_t number) {
        if (!area.contains(cell) || number >= count)
            refuse("cannot-save", {.cell = cell},
                   fmt::format("a cart's {} holds the numbers 0 to {} in {}x{} cells", record.kind().name, count - 1,
                               area.width, area.height));
        store(cell, static_cast<std::uint8_t>(number));
    });
}

}  // namespace

Record to_records(const CartContent& content) {
    const Cart& cart = content.cart;
    Record flags(flags_kind);
    for (int sprite = 0; sprite < sprite_count; ++sprite)
        if (cart.flags(sprite) != 0) flags.set(std::to_string(sprite), cart.flags(sprite));
    Record root(cart_kind, {{"version", content.version}});
    root.append(Record(map_layer_kind, {{"name", "map"}}).set_cells(numbers_in(map_cells, [&](int x, int y) {
        return cart.sprite_at({x, y});
    })));
    root.append(Record(sheet_kind).set_cells(numbers_in(own_pixels, [&](int x, int y) { return cart.pixel({x, y}); })));
    root.append(std::move(flags));
    for (const auto& [name, text] : content.parts) root.append(Record(section_kind, {{"name", name}, {"text", text}}));
    return root;
}

CartContent from_records(const Record& root) {
    CartContent content{.version = static_cast<int>(root.number("version"))};
    Cart& cart = content.cart;
    for (const Record& record : root.children()) {
        if (&record.kind() == &map_layer_kind)
            store_cells(record, map_cells, sprite_count,
                        [&](Cell cell, std::uint8_t n) { cart.set_sprite_at(cell, n); });
        else if (&record.kind() == &sheet_kind)
            store_cells(record, own_pixels, 16,
                        [&](Cell cell, std::uint8_t n) { cart.set_pixel({cell.x, cell.y}, n); });
        else if (&record.kind() == &section_kind)
            content.parts.push_back({std::string(record.text("name")), std::string(record.text("text"))});
        else
            for (const Property& field : record.fields())
                cart.set_flags(parse_number<int>(field.name).value_or(-1),
                               static_cast<std::uint8_t>(record.number(field.name)));
    }
    return content;
}

}  // namespace tw::pico8
