#include "matcher.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include <tilewright/core/limits.hpp>

namespace tw::tiled::automap {

namespace {

/// Along one axis, the cells from `from` up to `to` in which one cell of a map of that length is seen.
struct Images {
    int first;
    int end;
    int step;

    Images(int cell, int length, Beyond beyond, int from, int to) : first(cell), end(cell + 1), step(1) {
        if (beyond == Beyond::wrap) {
            first = from + floor_mod(cell - from, length);
            end = to;
            step = length;
        }
        if (beyond == Beyond::edge && cell == 0) first = from;
        if (beyond == Beyond::edge && cell == length - 1) end = to;
        first = std::max(first, from);
        end = std::min(end, to);
    }
};

}  // namespace

Cell Inputs::source_of(Cell cell) const {
    if (beyond == Beyond::wrap) return {floor_mod(cell.x, map_cells.width), floor_mod(cell.y, map_cells.height)};
    if (beyond != Beyond::edge) return cell;
    return {std::clamp(cell.x, 0, map_cells.width - 1), std::clamp(cell.y, 0, map_cells.height - 1)};
}

std::span<const std::uint32_t> Inputs::planes_of(std::size_t input, Tile tile) const {
    const auto found = rules->planes_of[input].find(numbering->to_rules(tile).bits);
    if (found == rules->planes_of[input].end()) return {};
    return found->second;
}

void Matcher::load(const Inputs& inputs, CellRect area) {
    inputs_ = &inputs;
    if (1.0 * (area.width + 128) * area.height * static_cast<double>(inputs.rules->plane_count) >
        8.0 * limits::file_bytes)
        refuse("too-large", {inputs.rules->file.display()},
               "these rules tell too many sets of tiles apart for so large an area",
               "Run them on a part of the map with --region.");
    planes_.reset(inputs.rules->plane_count, area);
    for (std::size_t input = 0; input < inputs.layers.size(); ++input)
        if (!inputs.rules->planes_of[input].empty()) load_input(input);
}

void Matcher::load_input(std::size_t input) {
    constexpr int side = WorkLayer::side;
    const WorkLayer& layer = *inputs_->layers[input];
    const CellRect area = planes_.area();

    // A map uses few tiles, so most are met again at once.
    std::array<std::pair<std::uint32_t, std::span<const std::uint32_t>>, 256> recent;
    recent.fill({0, inputs_->planes_of(input, {})});
    const BitPlanes::PlanesOf planes_of = [&](std::uint32_t bits) {
        auto& [known, planes] = recent[bits % recent.size()];
        if (std::exchange(known, bits) != bits) planes = inputs_->planes_of(input, {bits});
        return planes;
    };

    const int left = area.x & -side;
    chunks_.resize(ceil_div(area.right() - left, side));
    row_.resize(chunks_.size() * side);
    const std::span<std::uint32_t> row = std::span(row_).subspan(area.x - left, area.width);
    std::optional<int> strip;
    for (int y = area.y; y < area.bottom(); ++y) {
        const int source = inputs_->source_of({0, y}).y;
        if (std::exchange(strip, source & -side) != (source & -side))
            for (std::size_t i = 0; i < chunks_.size(); ++i)
                chunks_[i] = layer.chunk_at({left + static_cast<int>(i) * side, source});
        for (std::size_t i = 0; i < chunks_.size(); ++i) {
            if (chunks_[i])
                std::memcpy(&row_[i * side], &(*chunks_[i])[CellStore<Tile>::index_in_chunk({0, source})],
                            side * sizeof(Tile));
            else
                std::fill_n(&row_[i * side], side, 0);
        }
        if (inputs_->beyond > Beyond::empty) {
            const auto borrow = [&](int from, int to) {
                for (int x = from; x < to; ++x) row[x - area.x] = layer.at(inputs_->source_of({x, y})).bits;
            };
            borrow(area.x, std::min(0, area.right()));
            borrow(std::max(inputs_->map_cells.width, area.x), area.right());
        }
        planes_.add_row(y, row, planes_of);
    }
}

void Matcher::update(std::size_t input, Cell cell, Tile before, Tile after) {
    const CellRect area = planes_.area();
    const Images across(cell.x, inputs_->map_cells.width, inputs_->beyond, area.x, area.right());
    const Images down(cell.y, inputs_->map_cells.height, inputs_->beyond, area.y, area.bottom());
    for (const bool value : {false, true})
        for (const std::uint32_t plane : inputs_->planes_of(input, value ? after : before))
            for (int y = down.first; y < down.end; y += down.step)
                for (int x = across.first; x < across.end; x += across.step) planes_.set(plane, {x, y}, value);
}

bool Matcher::may_fit(const Rule& rule) const {
    return std::ranges::any_of(rule.patterns,
                               [&](const std::vector<BitTest>& tests) { return planes_.may_fit(tests); });
}

bool Matcher::narrow(const Rule& rule, Cell start, std::span<std::uint64_t> places) {
    if (rule.patterns.size() == 1) return planes_.narrow(rule.patterns.front(), start, places);
    bool any = false;
    found_.assign(places.size(), 0);
    for (const std::vector<BitTest>& tests : rule.patterns) {
        tried_.assign_range(places);
        if (!planes_.narrow(tests, start, tried_)) continue;
        for (std::size_t i = 0; i < found_.size(); ++i) found_[i] |= tried_[i];
        any = true;
    }
    std::ranges::copy(found_, places.begin());
    return any;
}

}  // namespace tw::tiled::automap
