// From the meanings that lie on a cell to its ground.
#include "survey.hpp"

namespace tw::nav {

/// Takes the meanings of one cell from the top down.
struct Survey::Tally {
    Meaning sum;

    void add(const Meaning& meaning) {
        if (!sum.opens) {
            sum.refuses |= meaning.refuses & ~sum.decides;
            sum.decides |= meaning.opens ? every_question : meaning.decides;
            sum.no_entry |= meaning.no_entry;
            sum.no_exit |= meaning.no_exit;
            sum.platform |= meaning.platform;
            sum.opens = meaning.opens;
        }
        sum.ladder |= meaning.ladder;
        sum.bush |= meaning.bush;
        sum.counter |= meaning.counter;
        sum.damage |= meaning.damage;
        if (sum.surface == 0) sum.surface = meaning.surface;
        if (sum.cost == 0) sum.cost = meaning.cost;
    }

    /// `by_default` holds the questions to which silence means no.
    Ground ground(std::uint8_t by_default) const {
        const unsigned refused = sum.refuses | (by_default & ~sum.decides);
        Ground ground{.inside = true,
                      .ladder = sum.ladder,
                      .bush = sum.bush,
                      .counter = sum.counter,
                      .damage = sum.damage,
                      .surface = sum.surface};
        ground.solid = ((refused | sum.no_entry) & side::all) == side::all;
        if (ground.solid) return ground;
        ground.platform = sum.platform;
        ground.enter = side::all & ~(refused | sum.no_entry | (sum.platform && !sum.ladder ? side::up : 0));
        ground.leave = side::all & ~(refused | sum.no_exit);
        ground.landing = (refused & (landing_flag | landing_room)) == 0;
        if (sum.cost != 0) ground.cost = sum.cost;
        return ground;
    }
};

namespace {

std::size_t index_in(CellRect block, Cell cell) { return (cell.y - block.y) * block.width + (cell.x - block.x); }

}  // namespace

void Survey::tally_layer(SurveyedLayer& layer, CellRect block, std::span<Tally> tallies) const {
    if (layer.meanings.size() == 1 && layer.meanings.front().meaning == Meaning{}) return;
    const Grid& grid = layout_.grid();
    if (!layer.shift) {
        if (!layer.grid.cells_near(grid.canvas(block)).overlaps(layer.bounds)) return;
        for_each_cell(block, [&](Cell cell) {
            if (const Cell own = layer.grid.cell_at(grid.center(cell)); layer.bounds.contains(own))
                tallies[index_in(block, cell)].add(layer.meanings[layer.cells.at(own)].meaning);
        });
        return;
    }
    const CellRect part = block.intersected(layer.bounds.moved(-*layer.shift));
    std::array<std::uint32_t, block_side> row{};
    for (Cell start = part.origin(); start.y < part.bottom(); ++start.y) {
        layer.cells.read_row(start + *layer.shift, std::span(row).first(part.width));
        const std::span<Tally> line = tallies.subspan(index_in(block, start));
        for (int x = 0; x < part.width; ++x) {
            const CellMeaning& entry = layer.meanings[row[x]];
            // Shapes under a bridge are forgotten, so that collision does not meet them either.
            if (line[x].sum.opens && !entry.shapes.empty()) layer.cells.set(start + *layer.shift + Cell{x, 0}, 0);
            line[x].add(entry.meaning);
        }
    }
}

void Survey::apply_shape(const Outline& outline, Vec2 offset, bool platform, CellRect block,
                         std::span<Ground> grounds) const {
    const Grid& grid = layout_.grid();
    const CellRect near = grid.cells_near(enclosing(outline.bounds().moved(offset)).grown(1)).grown(1);
    for_each_cell(near.intersected(block), [&](Cell cell) {
        Ground& ground = grounds[index_in(block, cell)];
        if (ground.solid || ground.covered) return;
        const Vec2 centre = grid.center(cell) - offset;
        if (!platform && outline.contains(centre)) {
            ground.covered = true;
            ground.landing = false;
            ground.fences = 0;
            return;
        }
        for (int way = 0; way < layout_.side_count(); ++way) {
            const Vec2 next = grid.center(cell + layout_.offset(cell, way)) - offset;
            const bool is_cut =
                platform ? layout_.side_of(way) == side::down && !outline.contains(centre) : !outline.contains(next);
            if (is_cut && outline.crosses(centre, next)) ground.fences |= bit(way);
        }
    });
}

void Survey::read(CellRect block, std::span<Ground> grounds, const std::function<bool(RectF)>& is_hidden) {
    const Grid& grid = layout_.grid();
    const RectF canvas = to_rectf(grid.canvas(block));
    std::array<Tally, block_side * block_side> tallies{};
    for_each_feature(canvas, [&](const Feature& feature) {
        if (feature.meaning == Meaning{}) return;
        for_each_cell(grid.cells_near(enclosing(feature.outline.bounds())).intersected(block), [&](Cell cell) {
            if (feature.outline.contains(grid.center(cell))) tallies[index_in(block, cell)].add(feature.meaning);
        });
    });
    for (SurveyedLayer& layer : layers_) tally_layer(layer, block, tallies);

    const std::uint8_t flown_over = options_.mover == Mover::airship ? side::all : 0;
    const std::uint8_t by_default = blocked_unless_decided_ ? every_question & ~flown_over : 0;
    const auto count = static_cast<std::size_t>(block.size().area());
    for (std::size_t i = 0; i < count; ++i) grounds[i] = tallies[i].ground(by_default);
    for_each_shape(canvas.grown(std::max(grid.cell.width, grid.cell.height)),
                   [&](const Outline& outline, Vec2 offset, bool platform) {
                       if (!is_hidden(outline.bounds().moved(offset)))
                           apply_shape(outline, offset, platform, block, grounds);
                   });
    for (std::size_t i = 0; i < count; ++i)
        if (tallies[i].sum.opens) grounds[i].covered = false;
}

std::vector<Blocker> Survey::blockers(Cell cell, std::uint8_t sides, bool leaving) const {
    const Vec2 centre = layout_.grid().center(cell);
    std::vector<Blocker> found;
    Tally above;
    const auto ask = [&](const Meaning& meaning, const Blocker& source) {
        const unsigned closed = leaving ? meaning.no_exit : meaning.no_entry | (meaning.platform ? side::up : 0);
        if (!above.sum.opens && (((meaning.refuses & ~above.sum.decides) | closed) & sides) != 0)
            found.push_back(source);
        above.add(meaning);
    };
    for_each_feature(RectF{centre.x, centre.y, 0, 0}.grown(1), [&](const Feature& feature) {
        if (feature.outline.contains(centre)) ask(feature.meaning, feature.source);
    });
    for (const SurveyedLayer& layer : layers_)
        if (const Cell own = layer.shift ? cell + *layer.shift : layer.grid.cell_at(centre); layer.bounds.contains(own))
            ask(layer.meanings[layer.cells.at(own)].meaning, {layer.id, own});
    return found;
}

std::vector<Blocker> Survey::shapes_between(Cell from, Cell to) const {
    const Vec2 start = layout_.grid().center(from);
    const Vec2 goal = layout_.grid().center(to);
    const RectF area = RectF{start.x, start.y, 0, 0}.grown(1).united(RectF{goal.x, goal.y, 0, 0}.grown(1));
    const auto is_met = [&](const Outline& outline, Vec2 offset) {
        return outline.contains(goal - offset) || (from != to && outline.crosses(start - offset, goal - offset));
    };
    std::vector<Blocker> found;
    for_each_feature(area, [&](const Feature& feature) {
        if ((feature.blocks || feature.platform) && is_met(feature.outline, {})) found.push_back(feature.source);
    });
    for (const std::size_t index : shaped_layers_) {
        const SurveyedLayer& layer = layers_[index];
        auto visit = [&](const Outline& outline, Vec2 corner, bool /*platform*/) {
            const Vec2 half = to_vec2({layer.grid.cell.width, layer.grid.cell.height}) * 0.5;
            if (is_met(outline, corner)) found.push_back({layer.id, layer.grid.cell_at(corner + half)});
        };
        for_each_tile_shape(layer, area, visit);
    }
    return found;
}

}  // namespace tw::nav
