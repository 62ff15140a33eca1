// The instructions that paint.
#include <fmt/format.h>

#include <tilewright/grid/neighbours.hpp>
#include <tilewright/world/shapes.hpp>

#include "runner.hpp"

namespace tw::scripting {

/// The user's rectangle in the layer's cells. It must lie wholly inside: a slip would otherwise go unnoticed.
CellRect Runner::located(CellRect given) const {
    const CellRect area = room() ? room_cells(map(), layer(), *room()) : writable_area(cells());
    const CellRect moved = room() || !cells().endless ? given.moved(area.origin()) : given;
    if (area.contains(moved)) return moved;
    const Cell stray = area.contains(moved.origin()) ? Cell{given.right() - 1, given.bottom() - 1} : given.origin();
    refuse("outside-map", {},
           fmt::format("cell {},{} lies outside the {}, which is {}x{} cells", stray.x, stray.y,
                       room() ? "room" : "map", area.width, area.height),
           "Cells count from 0,0 at the top left.");
}

std::vector<Cell> Runner::cells_in(Text text, bool repeated) const {
    const std::vector<int> numbers = numbers_in(text, 2, "X,Y", repeated);
    std::vector<Cell> result;
    for (std::size_t i = 0; i < numbers.size(); i += 2)
        result.push_back(located({numbers[i], numbers[i + 1], 1, 1}).origin());
    return result;
}

Ink Runner::terrain_named(const std::string& name) const {
    const CellRules& rules = rules_of(cells());
    const std::vector<Terrain> terrains = rules.terrains(map(), layer());
    std::vector<std::string> names;
    for (const Terrain& terrain : terrains) {
        if (terrain.name == name) return Ink::terrain(terrain.id);
        names.push_back(terrain.name);
    }
    for (const Terrain& terrain : terrains)
        if (same_name(terrain.name, name)) return Ink::terrain(terrain.id);
    // A terrain also goes by what `tile` would call any cell of it, which is all that nameless ones have.
    if (const auto number = rules.parse(name))
        if (const auto id = terrain_of(map(), layer(), *number)) return Ink::terrain(*id);
    refuse("unknown-terrain", {}, fmt::format(R"(layer "{}" has no terrain named "{}")", layer().name, name),
           names.empty() ? "It has no terrains at all: paint exact tiles instead."
                         : fmt::format("Its terrains are: {}.", listed(names, 60)));
}

Ink Runner::ink() const {
    if (!ink_kind_) refuse("bad-instruction", {}, "say what to paint first: a tile, a terrain or erase");
    if (*ink_kind_ == Ink::Kind::eraser) return Ink::eraser();
    if (*ink_kind_ == Ink::Kind::terrain) return terrain_named(ink_name_);
    if (const auto number = rules_of(cells()).parse(ink_name_)) return Ink::exact(*number);
    refuse("unknown-tile", {}, fmt::format(R"("{}" is not a tile of layer "{}")", ink_name_, layer().name),
           "`tilewright dump` shows how this map's tiles are written.");
}

void Runner::paint(const std::vector<Cell>& covered) { require(edit_.paint(layer().id, covered, ink())); }

void Runner::choose_ink(Ink::Kind kind, Text name) {
    ink_kind_ = kind;
    ink_name_ = name;
}

void Runner::choose_eraser(Text rest) {
    if (!rest.empty()) refuse_argument("nothing after erase, which only picks up the eraser", rest);
    choose_ink(Ink::Kind::eraser, {});
}

void Runner::paint_cells(Text text) { paint(cells_in(text, true)); }

void Runner::paint_rectangle(Text text) { paint(rectangle_cells(located(rectangle_in(text)))); }

void Runner::paint_frame(Text text) { paint(frame_cells(located(rectangle_in(text)))); }

void Runner::paint_line(Text text) {
    const std::vector<Cell> corners = cells_in(text, true);
    if (corners.size() < 2) refuse_argument("X1,Y1,X2,Y2", text);
    for (std::size_t i = 1; i < corners.size(); ++i) paint(line(cells().grid, corners[i - 1], corners[i]));
}

void Runner::fill(Text text) {
    const auto within = room() ? std::optional(room_cells(map(), layer(), *room())) : std::nullopt;
    const Likeness likeness = ink().kind == Ink::Kind::exact ? Likeness::exact : Likeness::terrain;
    paint(flood_cells(map(), layer(), cells_in(text, false).front(), likeness, within));
}

void Runner::copy(Text text) {
    patch_ = Patch::copy(cells(), located(rectangle_in(text)), Patch::Empties::keep);
    const auto& bound = document_->binding().layers;
    const auto own = bound.find(layer().id);
    patch_turns_tiles_ = cells().authored == Authored::tiles && own != bound.end() && !own->second.planes.empty() &&
                         records().at(own->second.planes.front().record).kind().has_flips;
}

Patch& Runner::patch() {
    if (!patch_) refuse("bad-instruction", {}, "nothing has been copied yet");
    return *patch_;
}

void Runner::flip(Text axis) {
    if (!same_name(axis, "x") && !same_name(axis, "y")) refuse_argument("x or y", axis);
    patch() = patch().turned(same_name(axis, "x") ? Patch::Turn::flip_x : Patch::Turn::flip_y, patch_turns_tiles_);
}

void Runner::turn(Text way) {
    if (!same_name(way, "left") && !same_name(way, "right")) refuse_argument("left or right", way);
    const Patch::Turn turn = same_name(way, "right") ? Patch::Turn::clockwise : Patch::Turn::anticlockwise;
    patch() = patch().turned(turn, patch_turns_tiles_);
}

void Runner::run_map_rules(Text area) {
    RuleRun run;
    if (!area.empty()) run.region = rectangle_in(area);
    if (!require(document_->run_rules(edit_, run))) refuse("no-rules", {}, "this map has no rules to run");
}

void Runner::paste(Text text) {
    const std::vector<int> at = numbers_in(text, 2, "X,Y");
    patch().anchor = patch().bounds().origin();
    require(edit_.stamp(layer().id, patch(), located(CellRect::at({at[0], at[1]}, patch().bounds().size())).origin()));
}

}  // namespace tw::scripting
