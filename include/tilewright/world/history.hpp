// Changing a map so that the change can be taken back.
//
//     tw::History history(map);
//     auto edit = history.begin("Dig moat");  // reverts itself unless committed
//     if (edit.paint(ground, tw::frame_cells(keep.grown(3)), tw::Ink::terrain(water))) edit.commit();
//     history.undo();
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <tilewright/world/cell_rules.hpp>
#include <tilewright/world/patch.hpp>
#include <tilewright/world/source.hpp>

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

/// One undo step in the making: a Delta. The map shows each change at once. A call that fails changes nothing, and one
/// fails if the map's format cannot hold what it asks. A call that changes more than cells may leave references to
/// the map's layers and objects dangling.
class Edit final : public MapWriter {
public:
    Edit(Edit&& other) noexcept;
    Edit& operator=(Edit&&) = delete;
    ~Edit() override;

    /// Keeps the changes and ends the edit. An edit that changed nothing leaves no step. Steps in a row that have the
    /// same `gesture` become one, as those of a slider or of nudging should.
    void commit(std::string_view gesture = {});

    /// Cells outside the layer are left out. world/shapes.hpp gives lines, rectangles and flood fills.
    [[nodiscard]] Result<> paint(LayerId layer, std::span<const Cell> cells, Ink ink);
    [[nodiscard]] Result<> paint(LayerId layer, Cell cell, Ink ink) { return paint(layer, {&cell, 1}, ink); }
    /// Writes the patch's numbers exactly, with its anchor on `at`.
    [[nodiscard]] Result<> stamp(LayerId layer, const Patch& patch, Cell at);

    // Any record: an object, a room, a layer, a tileset. world/lookup.hpp finds their addresses. What refers to a
    // record follows it. Calls that may change a record's key give its address afterwards.
    [[nodiscard]] Result<Address> add(const Address& parent, const Addition& addition);
    [[nodiscard]] Result<std::vector<Address>> add_copies(const Address& parent, std::span<const Record> records);
    [[nodiscard]] Result<> remove(const Address& record);
    /// Past that many siblings of the same part: toward the end if positive. It stops at either end.
    [[nodiscard]] Result<> reorder(const Address& record, int steps);
    [[nodiscard]] Result<Address> set(const Address& record, std::string_view field, const Value& value);
    /// The same from what a user typed. The key may be a shorthand, or `NAME:TYPE` for a new custom property.
    [[nodiscard]] Result<Address> assign(const Address& record, std::string_view key, std::string_view text);
    /// Takes a field away, so that what it inherits holds.
    [[nodiscard]] Result<> unset(const Address& record, std::string_view field);
    /// By the roles of the record's fields, and in their units.
    [[nodiscard]] Result<Address> rename(const Address& record, std::string_view name);
    [[nodiscard]] Result<> set_position(const Address& record, Vec2 position);
    [[nodiscard]] Result<> set_size(const Address& record, Vec2 size);
    [[nodiscard]] Result<> set_rotation(const Address& record, double degrees);
    /// Makes `keep`, in its own cells, the whole room or map: cells outside it are lost, and objects move with the
    /// cells.
    [[nodiscard]] Result<> resize(const Address& room, CellRect keep);
    /// Runs `work` as one call. The map shows the changes to records only afterwards, which is quicker for many.
    /// Those that it makes straight in the draft are neither checked nor followed. It must not paint.
    [[nodiscard]] Result<> change(const std::function<void(Draft&)>& work);

    [[nodiscard]] Result<> resize(CellRect keep);
    /// An empty layer like the map's other tile layers, in front of its sibling `above`, or else of everything.
    [[nodiscard]] Result<LayerId> add_tile_layer(std::string name, LayerId above = 0);
    /// These two take the layer's children along.
    [[nodiscard]] Result<> remove_layer(LayerId layer);
    /// Past that many siblings: toward the front if positive. It stops at either end.
    [[nodiscard]] Result<> move_layer(LayerId layer, int steps);
    [[nodiscard]] Result<> set_settings(LayerId layer, LayerSettings settings);
    [[nodiscard]] Result<> set_traits(std::span<const Tile> tiles, const Traits& traits);

    const Source& source() const;
    /// What the calls so far could not follow, such as a script that names a renamed room.
    const Findings& notes() const;

    // For rules: these write without asking or deriving anything.
    const Map& map() const override;
    void set_tile(LayerId layer, Cell cell, Tile tile) override;
    void set_value(LayerId layer, Cell cell, std::uint32_t value) override;
    void set_tileset(std::size_t index, TilesetPtr tileset) override;

private:
    friend class History;
    Edit(History& history, std::string name);

    Stage& stage() const;
    /// Runs `work` and shows what it did, or takes that back if it refuses.
    Result<> all_or_nothing(const std::function<void()>& work);
    template <class T>
    Result<T> giving(const std::function<T(Draft&)>& work);
    Address record_of(LayerId layer, std::string_view wish) const;

    History* history_;
    std::unique_ptr<UndoStep> step_;
    Findings notes_;  ///< Once it is committed.
    int depth_ = 0;   ///< Of calls within calls.
};

/// Borrows the map, which must change only through its edits. One edit is open at a time, and `undo`, `redo` and
/// `move_to` are not called while it is. A document's map is edited by its format's schema; any other, a copy of it
/// too, by a plain one that knows layers and objects.
class History {
public:
    static constexpr std::size_t usual_budget = std::size_t{256} << 20;

    /// Past `budget` bytes the oldest steps are forgotten, but never the last. With 0 none is kept, and an edit
    /// takes no more memory however long it is.
    explicit History(Map& map, std::size_t budget = usual_budget);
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

    /// The map's records, their schema, and which part of the map shows which.
    const Source& source() const;
    /// Names the state that the map is in: equal before a step and after it is undone, and 0 at the start.
    std::uint64_t revision() const;
    /// All that changed since the last call, by edits, reverts, undo and redo alike.
    Damage take_damage();

    /// Derives the whole map again, as a program that read its file now would see it. It is no step.
    [[nodiscard]] Result<> derive_again();
    /// Carries every step over to `fresh`, which is this map as it first was, read again with other rules or art.
    /// What the author wrote is written again and the rest derived anew. The old map is left as it is. It fails if
    /// `fresh` is some other map.
    [[nodiscard]] Result<> move_to(Map& fresh);

private:
    friend class Edit;

    Stage& stage() const;
    void keep(std::unique_ptr<UndoStep> step);

    Map* map_;
    std::size_t budget_;
    mutable std::unique_ptr<Source> plain_;  ///< For a map that has no source of its own.
    std::deque<std::unique_ptr<UndoStep>> steps_;
    std::size_t done_ = 0;
    std::size_t bytes_ = 0;
    std::uint64_t first_revision_ = 0;
    std::uint64_t last_revision_ = 0;
};

/// One edit that is never undone, such as a game's digging.
[[nodiscard]] Result<> paint(Map& map, LayerId layer, Cell cell, Ink ink);

}  // namespace tw
