#include <tilewright/tools/paint.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/grid/neighbours.hpp>
#include <tilewright/world/history.hpp>
#include <tilewright/world/shapes.hpp>

namespace tw {

namespace painting {

namespace {

[[noreturn]] void refuse_argument(std::string_view expected, std::string_view text) {
    refuse("bad-instruction", {}, fmt::format("expected {}, not \"{}\"", expected, text));
}

/// Numbers between commas or spaces. `count` of them, or with `repeated` any multiple of that.
std::vector<int> numbers_in(std::string_view text, std::size_t count, std::string_view pattern, bool repeated = false) {
    std::string spaced(text);
    std::ranges::replace_if(spaced, [](char c) { return c == ',' || c == '\t'; }, ' ');
    std::vector<int> numbers;
    for (const std::string_view word : split(spaced, ' ')) {
        if (word.empty()) continue;
        const auto number = parse_number<int>(word);
        if (!number || *number < -limits::cell_coordinate || *number > limits::cell_coordinate)
            refuse_argument(pattern, text);
        numbers.push_back(*number);
    }
    if (numbers.empty() || (repeated ? numbers.size() % count != 0 : numbers.size() != count))
        refuse_argument(pattern, text);
    return numbers;
}

CellRect rectangle_in(std::string_view text) {
    const std::vector<int> numbers = numbers_in(text, 4, "X,Y,WIDTH,HEIGHT");
    const CellRect area{numbers[0], numbers[1], numbers[2], numbers[3]};
    if (area.empty()) refuse_argument("a width and a height of at least 1", text);
    if (area.size().area() > limits::map_cells) refuse_argument("a rectangle no larger than a map may be", text);
    return area;
}

bool switch_in(std::string_view text) {
    if (!same_name(text, "on") && !same_name(text, "off")) refuse_argument("on or off", text);
    return same_name(text, "on");
}

/// Holds what earlier instructions chose. Names are looked up when they are used, so their order does not matter.
class Painter {
public:
    explicit Painter(Document& document) : document_(&document), history_(document.map()) {}

    void run(const Instruction& instruction) {
        std::vector<std::string> names;
        for (const auto& [verb, action] : verbs()) {
            if (same_name(verb, instruction.verb)) {
                (this->*action)(instruction.argument);
                return;
            }
            names.emplace_back(verb);
        }
        refuse("bad-instruction", {}, fmt::format("there is no instruction \"{}\"", instruction.verb),
               fmt::format("The instructions are: {}.", listed(names, names.size())));
    }

    void commit() { edit_.commit(); }

private:
    using Text = std::string_view;
    using Action = void (Painter::*)(Text);

    static const std::vector<std::pair<Text, Action>>& verbs() {
        static const std::vector<std::pair<Text, Action>> all{
            {"room", &Painter::choose_room},
            {"layer", &Painter::choose_layer},
            {"tile", &Painter::choose_tile},
            {"terrain", &Painter::choose_terrain},
            {"erase", &Painter::choose_eraser},
            {"at", &Painter::paint_cells},
            {"line", &Painter::paint_line},
            {"rect", &Painter::paint_rectangle},
            {"frame", &Painter::paint_frame},
            {"fill", &Painter::fill},
            {"copy", &Painter::copy},
            {"flip", &Painter::flip},
            {"turn", &Painter::turn},
            {"paste", &Painter::paste},
            {"resize", &Painter::resize},
            {"add-layer", &Painter::add_layer},
            {"remove-layer", &Painter::remove_layer},
            {"move-layer", &Painter::move_layer},
            {"rename-layer", &Painter::rename_layer},
            {"visible", &Painter::set_visible},
            {"opacity", &Painter::set_opacity},
        };
        return all;
    }

    const Map& map() const { return document_->map(); }

    void need(bool Abilities::* ability, Text what) const {
        if (!(document_->abilities().*ability))
            refuse("cannot-hold", {}, fmt::format("this kind of file ({}) cannot {}", document_->kind(), what),
                   "Convert it to TMX and edit that.");
    }

    std::optional<std::size_t> room() const {
        if (room_ || map().rooms.empty()) return room_;
        if (map().rooms.size() == 1) return 0;
        refuse("unknown-room", {}, "this map has several rooms, so one must be named", "`tilewright info` lists them.");
    }

    const Layer& layer() const {
        return *map().layer(
            require(layer_name_ ? map().find_layer(*layer_name_, room()) : find_paintable_layer(map(), {}, room())));
    }

    const CellLayer& cells() const {
        return *map().layer(require(find_paintable_layer(map(), layer_name_, room())))->cells();
    }

    /// The user's rectangle in the layer's cells. It must lie wholly inside: a slip would otherwise go unnoticed.
    CellRect located(CellRect given) const {
        const CellRect area = room() ? room_cells(map(), layer(), *room()) : writable_area(cells());
        const CellRect moved = room() || !cells().endless ? given.moved(area.origin()) : given;
        if (area.contains(moved)) return moved;
        const Cell stray = area.contains(moved.origin()) ? Cell{given.right() - 1, given.bottom() - 1} : given.origin();
        refuse("outside-map", {},
               fmt::format("cell {},{} lies outside the {}, which is {}x{} cells", stray.x, stray.y,
                           room() ? "room" : "map", area.width, area.height),
               "Cells count from 0,0 at the top left.");
    }

    std::vector<Cell> cells_in(Text text, bool repeated) const {
        const std::vector<int> numbers = numbers_in(text, 2, "X,Y", repeated);
        std::vector<Cell> result;
        for (std::size_t i = 0; i < numbers.size(); i += 2)
            result.push_back(located({numbers[i], numbers[i + 1], 1, 1}).origin());
        return result;
    }

    Ink terrain_named(const std::string& name) const {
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

    Ink ink() const {
        if (!ink_kind_) refuse("bad-instruction", {}, "say what to paint first: a tile, a terrain or erase");
        if (*ink_kind_ == Ink::Kind::eraser) return Ink::eraser();
        if (*ink_kind_ == Ink::Kind::terrain) return terrain_named(ink_name_);
        if (const auto number = rules_of(cells()).parse(ink_name_)) return Ink::exact(*number);
        refuse("unknown-tile", {}, fmt::format(R"("{}" is not a tile of layer "{}")", ink_name_, layer().name),
               "`tilewright dump` shows how this map's tiles are written.");
    }

    void paint(const std::vector<Cell>& covered) { require(edit_.paint(layer().id, covered, ink())); }

    void choose_room(Text name) { room_ = require(map().find_room(name)); }
    void choose_layer(Text name) { layer_name_ = name; }
    void choose_ink(Ink::Kind kind, Text name) {
        ink_kind_ = kind;
        ink_name_ = name;
    }
    void choose_tile(Text name) { choose_ink(Ink::Kind::exact, name); }
    void choose_terrain(Text name) { choose_ink(Ink::Kind::terrain, name); }
    void choose_eraser(Text rest) {
        if (!rest.empty()) refuse_argument("nothing after erase, which only picks up the eraser", rest);
        choose_ink(Ink::Kind::eraser, {});
    }

    void paint_cells(Text text) { paint(cells_in(text, true)); }
    void paint_rectangle(Text text) { paint(rectangle_cells(located(rectangle_in(text)))); }
    void paint_frame(Text text) { paint(frame_cells(located(rectangle_in(text)))); }

    void paint_line(Text text) {
        const std::vector<Cell> corners = cells_in(text, true);
        if (corners.size() < 2) refuse_argument("X1,Y1,X2,Y2", text);
        for (std::size_t i = 1; i < corners.size(); ++i) paint(line(cells().grid, corners[i - 1], corners[i]));
    }

    void fill(Text text) {
        const auto within = room() ? std::optional(room_cells(map(), layer(), *room())) : std::nullopt;
        const Likeness likeness = ink().kind == Ink::Kind::exact ? Likeness::exact : Likeness::terrain;
        paint(flood_cells(map(), layer(), cells_in(text, false).front(), likeness, within));
    }

    void copy(Text text) {
        patch_ = Patch::copy(cells(), located(rectangle_in(text)), Patch::Empties::keep);
        patch_turns_tiles_ = cells().authored == Authored::tiles && document_->abilities().flips;
    }

    Patch& patch() {
        if (!patch_) refuse("bad-instruction", {}, "nothing has been copied yet");
        return *patch_;
    }

    void flip(Text axis) {
        if (!same_name(axis, "x") && !same_name(axis, "y")) refuse_argument("x or y", axis);
        patch() = patch().turned(same_name(axis, "x") ? Patch::Turn::flip_x : Patch::Turn::flip_y, patch_turns_tiles_);
    }

    void turn(Text way) {
        if (!same_name(way, "left") && !same_name(way, "right")) refuse_argument("left or right", way);
        const Patch::Turn turn = same_name(way, "right") ? Patch::Turn::clockwise : Patch::Turn::anticlockwise;
        patch() = patch().turned(turn, patch_turns_tiles_);
    }

    void paste(Text text) {
        const std::vector<int> at = numbers_in(text, 2, "X,Y");
        patch().anchor = patch().bounds().origin();
        require(
            edit_.stamp(layer().id, patch(), located(CellRect::at({at[0], at[1]}, patch().bounds().size())).origin()));
    }

    void resize(Text text) {
        need(&Abilities::resize, "be resized");
        require(edit_.resize(rectangle_in(text).moved(map().cells.origin())));
    }

    void need_arranging() const {
        need(&Abilities::arrange_layers, "have its layers added, removed, moved or renamed");
    }

    void add_layer(Text name) {
        need_arranging();
        if (name.empty() || map().find_layer(name)) refuse_argument("a name that no layer has yet", name);
        require(edit_.add_tile_layer(std::string(name)));
        layer_name_ = name;
    }

    void remove_layer(Text name) {
        need_arranging();
        require(edit_.remove_layer(require(map().find_layer(name, room()))));
    }

    void move_layer(Text steps) {
        need_arranging();
        require(edit_.move_layer(layer().id, numbers_in(steps, 1, "a number of steps toward the front").front()));
    }

    template <class T>
    void change_setting(T LayerSettings::* setting, T value) {
        LayerSettings settings = LayerSettings::of(layer());
        settings.*setting = std::move(value);
        require(edit_.set_settings(layer().id, std::move(settings)));
    }

    void rename_layer(Text name) {
        need_arranging();
        change_setting(&LayerSettings::name, std::string(name));
        layer_name_ = name;
    }

    void set_visible(Text state) {
        need(&Abilities::layer_settings, "hold whether a layer is visible");
        change_setting(&LayerSettings::visible, switch_in(state));
    }

    void set_opacity(Text text) {
        need(&Abilities::layer_settings, "hold a layer's opacity");
        const auto opacity = parse_number<double>(text);
        if (!opacity) refuse_argument("a number from 0 to 1", text);
        change_setting(&LayerSettings::opacity, *opacity);
    }

    Document* document_;
    History history_;
    Edit edit_ = history_.begin("Script");
    std::optional<std::size_t> room_;
    std::optional<std::string> layer_name_;
    std::optional<Ink::Kind> ink_kind_;
    std::string ink_name_;
    std::optional<Patch> patch_;
    bool patch_turns_tiles_ = false;
};

std::size_t count_changed_cells(const Map& before, const Map& after) {
    static const CellLayer nothing;
    std::size_t count = 0;
    for (const Layer& layer : after.layers) {
        if (!is_paintable(layer)) continue;
        const CellLayer& now = *layer.cells();
        const CellLayer& old = before.layer(layer.id) ? *before.layer(layer.id)->cells() : nothing;
        count += now.authored == Authored::values ? now.values.differences(old.values).size()
                                                  : now.tiles.differences(old.tiles).size();
    }
    return count;
}

}  // namespace

}  // namespace painting

std::vector<Instruction> parse_paint_script(std::string_view text, const std::string& file) {
    std::vector<Instruction> script;
    int number = 0;
    for (std::string_view line : split_lines(text)) {
        ++number;
        line = trim(line);
        if (line.empty() || line.starts_with('#')) continue;
        const std::size_t end = std::min(line.find_first_of(" \t"), line.size());
        script.push_back({std::string(line.substr(0, end)), std::string(trim(line.substr(end))), {file, number}});
    }
    return script;
}

Result<std::size_t> run_paint_script(Document& document, const std::vector<Instruction>& script) {
    const Map before = document.map();
    painting::Painter painter(document);
    for (const Instruction& instruction : script) {
        Result<> done = attempt([&] { painter.run(instruction); });
        if (done) continue;
        if (!instruction.place.file.empty()) done.error().place = instruction.place;
        return std::unexpected(std::move(done.error()));
    }
    painter.commit();
    return painting::count_changed_cells(before, document.map());
}

}  // namespace tw
