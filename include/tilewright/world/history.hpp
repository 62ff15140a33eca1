// Changing a map so that the change can be taken back.
//
//     tw::History history(map);
//     auto edit = history.begin("Dig moat");  // reverts itself unless committed
//     if (edit.paint(ground, tw::frame_cells(keep.grown(3)), tw::Ink::terrain(water))) edit.commit();
//     history.undo();
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <tilewright/world/cell_rules.hpp>
#include <tilewright/world/patch.hpp>

namespace tw {

/// What a brush leaves in a cell.
struct Ink {
    enum class Kind { exact, terrain, eraser };
    Kind kind = Kind::eraser;
    std::uint32_t value = 0;

    /// An authored number, such as a tile's bits. The authored cells around it stay as they are.
    static constexpr Ink exact(std::uint32_t authored) { return {Kind::exact, authored}; }
    /// One of the layer's terrains. The cells around are fitted to it.
    static constexpr Ink terrain(std::uint32_t id) { return {Kind::terrain, id}; }
    /// Takes terrain away and fits the cells around; on a layer with no terrains it writes 0.
    static constexpr Ink eraser() { return {}; }
    friend constexpr bool operator==(Ink, Ink) = default;
};

struct LayerSettings {
    std::string name;
    bool visible = true;
    bool locked = false;
    double opacity = 1;

    static LayerSettings of(const Layer& layer) { return {layer.name, layer.visible, layer.locked, layer.opacity}; }
    friend bool operator==(const LayerSettings&, const LayerSettings&) = default;
};

/// What has to be drawn again.
struct Damage {
    struct Area {
        LayerId layer = 0;
        CellRect cells;
    };
    std::vector<Area> areas;  ///< One for each layer whose cells changed.
    bool everything = false;  ///< Something other than cells changed, so a Scene of the map must be made anew.
};

class History;
struct UndoStep;

/// One undo step in the making. The map shows each change at once. A call that fails changes nothing.
class Edit final : public MapWriter {
public:
    Edit(Edit&& other) noexcept;
    Edit& operator=(Edit&&) = delete;
    ~Edit() override;

    /// Keeps the changes and ends the edit. An edit that changed nothing leaves no step.
    void commit();

    /// Cells outside the layer are left out. world/shapes.hpp gives lines, rectangles and flood fills.
    [[nodiscard]] Result<> paint(LayerId layer, std::span<const Cell> cells, Ink ink);
    [[nodiscard]] Result<> paint(LayerId layer, Cell cell, Ink ink) { return paint(layer, {&cell, 1}, ink); }
    /// Writes the patch's numbers exactly, with its anchor on `at`.
    [[nodiscard]] Result<> stamp(LayerId layer, const Patch& patch, Cell at);

    /// Makes `keep`, in today's cells, the whole map: cells outside it are lost, and objects move with the cells.
    [[nodiscard]] Result<> resize(CellRect keep);
    /// An empty layer like the map's other tile layers, in front of its sibling `above`, or else of everything.
    [[nodiscard]] Result<LayerId> add_tile_layer(std::string name, LayerId above = 0);
    /// These two take the layer's children along.
    [[nodiscard]] Result<> remove_layer(LayerId layer);
    /// Past that many siblings: toward the front if positive. It stops at either end.
    [[nodiscard]] Result<> move_layer(LayerId layer, int steps);
    [[nodiscard]] Result<> set_settings(LayerId layer, LayerSettings settings);
    [[nodiscard]] Result<> set_traits(std::span<const Tile> tiles, const Traits& traits);

    // For rules: these write without asking or deriving anything.
    const Map& map() const override;
    void set_tile(LayerId layer, Cell cell, Tile tile) override;
    void set_value(LayerId layer, Cell cell, std::uint32_t value) override;
    void set_tileset(std::size_t index, TilesetPtr tileset) override;

private:
    friend class History;
    Edit(History& history, std::string name);

    /// Runs `work`, and takes back what it did if it refuses.
    Result<> all_or_nothing(const std::function<void()>& work);
    void revert_to(std::size_t change_count);
    template <class Change>
    void make(Change change);
    void write_cell(LayerId layer, Authored store, Cell cell, std::uint32_t number);
    void write_exactly(LayerId layer, std::span<const Patch::Entry> entries);
    void move_cells(LayerId layer, CellRect keep, CellRect bounds);
    void derive_border(LayerId layer);
    void replay(UndoStep& step);

    History* history_;
    std::unique_ptr<UndoStep> step_;
    std::size_t sealed_ = 0;  ///< Changes before this one are not added to, so that a failing call can be cut off.
};

/// Borrows the map, which must change only through its edits. One edit is open at a time, and `undo`, `redo` and
/// `move_to` are not called while it is.
class History {
public:
    explicit History(Map& map);
    History(const History&) = delete;
    History& operator=(const History&) = delete;
    ~History();

    [[nodiscard]] Edit begin(std::string name);

    /// False if there was nothing to do.
    bool undo();
    bool redo();
    bool can_undo() const { return done_ > 0; }
    bool can_redo() const { return done_ < steps_.size(); }
    /// Empty if there is no such step.
    std::string undo_name() const;
    std::string redo_name() const;

    /// Names the state that the map is in: equal before a step and after it is undone, and 0 at the start.
    std::uint64_t revision() const;
    /// All that changed since the last call, by edits, reverts, undo and redo alike.
    Damage take_damage();

    /// Carries every step over to `fresh`, which is this map as it first was, read again with other rules or art.
    /// What the author wrote is written again and the rest derived anew. The old map is left as it first was.
    void move_to(Map& fresh);

private:
    friend class Edit;

    Map* map_;
    std::vector<std::unique_ptr<UndoStep>> steps_;
    std::size_t done_ = 0;
    std::uint64_t last_revision_ = 0;
    Damage damage_;
};

/// One edit that is never undone, such as a game's digging.
[[nodiscard]] Result<> paint(Map& map, LayerId layer, Cell cell, Ink ink);

}  // namespace tw
