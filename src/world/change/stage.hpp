// A map and its records, kept in step. Cells are painted in the map, where rules can see them, and copied to the
// records; all else is changed in the records and then shown in the map.
#pragma once

#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include <tilewright/world/history.hpp>

namespace tw {

/// What rules derived during an edit. Rules may choose among variants, so undo restores it instead of asking again.
struct Redrawn {
    LayerId layer = 0;
    Authored store = Authored::tiles;
    std::vector<CellRun> runs;
    std::uint64_t derivation = 0;  ///< It means nothing once the whole map has been derived again.
};

struct Trace {
    Delta delta;
    std::vector<Redrawn> redrawn;

    void append(Trace later);
    Trace inverse() const;
    std::size_t bytes() const;
};

struct UndoStep {
    std::string name;
    std::string gesture;
    std::uint64_t revision = 0;
    std::size_t bytes = 0;
    Trace trace;
    Findings notes;
    /// In place of the trace, for an edit that is not kept.
    std::optional<Draft> start;
    bool has_dropped_changes = false;
    bool is_begun = false;
};

class Stage final : public MapWriter {
public:
    Stage(Source& source, Map& map) : source_(&source), map_(&map) {}
    static Stage& of(const Source& source) { return *source.stage_; }

    void remember_map();
    const Map& derived_map() const { return derived_ ? *derived_ : *map_; }
    Draft& draft();
    const Binding& binding();
    std::optional<std::pair<LayerId, std::size_t>> find_item(const Address& address);
    std::optional<LayerId> find_layer(const Address& address);
    Draft snapshot(bool strict);

    const Map& map() const override { return *map_; }
    void set_tile(LayerId layer, Cell cell, Tile tile) override;
    void set_value(LayerId layer, Cell cell, std::uint32_t value) override;
    void set_tileset(std::size_t index, TilesetPtr tileset) override;

    /// Copies what was painted since the last call to the records. Gives false if some of it has no record to go to.
    bool take_painted(Trace& trace);
    /// Why that gave false for this trace.
    Finding why_unheld(const Trace& trace);
    /// Copies cells that were written straight into the map to the records, outside any step.
    void take_stray_cells();
    /// Makes the map show changes that the draft already has. Gives what rules derived from them, which is no part of
    /// any step.
    Trace show(std::span<const Change> changes);
    /// The next `show` may make this new layer without deriving anything.
    void expect_blank_layer(Address address) { blank_layer_ = std::move(address); }
    /// Applies and shows it all, or else nothing.
    Result<> replay(const Trace& trace);
    void adopt(const Draft& other);
    void derive_again();

    Damage damage;

private:
    struct Sync;

    void bind();
    void index_binding();
    void bind_layer(LayerId id, Binding::Layer& bound);
    void renumber(Map& fresh, Binding& binding) const;
    void touch(LayerId layer, Cell cell);
    void add_damage(LayerId layer, const CellRun& run);
    bool write_to_planes(Draft& draft, LayerId layer, std::span<const CellRun> runs, std::vector<CellRun>& strays);
    bool add_stray_cells(Draft& draft);
    void show_cells(const Change& change);
    /// Does the same to the map and to its copy.
    void on_both(const std::function<void(Map&)>& work);

    Source* source_;
    Map* map_;
    std::optional<Map> derived_;  ///< The map as the records describe it, which tells what was changed in other ways.
    std::optional<Draft> draft_;
    std::optional<Binding> binding_;
    std::uint64_t derivation_ = 0;

    std::unordered_map<Address, LayerId> layer_ids_;  ///< Those of removed layers too.
    std::unordered_map<Address, std::pair<LayerId, Binding::Plane>> planes_;
    std::unordered_map<std::size_t, std::pair<LayerId, std::size_t>> item_hints_;
    std::set<std::pair<LayerId, Cell>> painted_chunks_;
    std::pair<LayerId, Cell> last_painted_;
    std::optional<Address> blank_layer_;
};

void write_runs(CellLayer& layer, Authored store, std::span<const CellRun> runs);
/// An empty layer like the map's last one of tiles. Nothing if it has none.
std::optional<Layer> blank_tile_layer(const Map& map);
void apply_settings(const Record& record, Layer& layer);

}  // namespace tw
