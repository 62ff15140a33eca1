// Binding a map to its records, and carrying cells between the two.
#include "stage.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <tilewright/world/shapes.hpp>

#include "near.hpp"
#include "runs.hpp"

namespace tw {

namespace {

using IdSide = std::uint32_t Binding::Ids::*;

std::optional<std::uint32_t> renumbered_tile(const Binding::Plane& plane, Tile tile, IdSide from, IdSide to) {
    if (!plane.ids || tile.empty()) return tile.bits;
    for (const Binding::Ids& ids : *plane.ids)
        if (tile.id() - ids.*from < ids.count) return tile.bits - ids.*from + ids.*to;
    return std::nullopt;
}

/// For a plane with ids of its own. The map shows all unknown tiles alike, so what was there is read from the record.
void add_renumbered_run(std::vector<CellRun>& runs, const Numbers& cells, Cell start, int length, std::uint32_t after) {
    for (int x = 0; x < length; ++x) {
        const std::uint32_t before = cells.at(start + Cell{x, 0});
        if (x > 0 && runs.back().before == before)
            ++runs.back().length;
        else
            runs.push_back({start + Cell{x, 0}, 1, before, after});
    }
}

}  // namespace

void write_runs(CellLayer& layer, Authored store, std::span<const CellRun> runs) {
    for (const CellRun& run : runs) {
        if (store == Authored::values)
            write_run(layer.values, run);
        else
            write_run(layer.tiles, run);
    }
}

void Trace::append(Trace later) {
    std::ranges::move(later.delta, std::back_inserter(delta));
    std::ranges::move(later.redrawn, std::back_inserter(redrawn));
}

Trace Trace::inverse() const {
    Trace undone{tw::inverse(delta), {redrawn.rbegin(), redrawn.rend()}};
    for (Redrawn& part : undone.redrawn) invert(part.runs);
    return undone;
}

std::size_t Trace::bytes() const {
    std::size_t bytes = sizeof(UndoStep);
    for (const Change& change : delta) bytes += change.bytes();
    for (const Redrawn& part : redrawn) bytes += sizeof part + part.runs.size() * sizeof(CellRun);
    return bytes;
}

void Stage::remember_map() {
    if (!derived_) derived_ = *map_;
}

Draft& Stage::draft() {
    if (!draft_) draft_ = source_->start_draft();
    return *draft_;
}

const Binding& Stage::binding() {
    if (!binding_) bind();
    return *binding_;
}

void Stage::bind() {
    binding_ = source_->deriver().bind(draft(), derived_map());
    index_binding();
}

void Stage::index_binding() {
    planes_.clear();
    item_hints_.clear();
    for (auto& [id, bound] : binding_->layers) bind_layer(id, bound);
}

void Stage::bind_layer(LayerId id, Binding::Layer& bound) {
    const CellLayer* cells = derived_map().layer(id)->cells();
    if (bound.record) layer_ids_[*bound.record] = id;
    if (cells && bound.record && bound.planes.empty() && draft().at(*bound.record).kind().has_cells)
        bound.planes.push_back(
            {*bound.record, writable_area(*cells), cells->endless ? Cell{} : cells->bounds.origin()});
    for (const Binding::Plane& plane : bound.planes) planes_[plane.record] = {id, plane};
    for (std::size_t i = 0; i < bound.items.size(); ++i) item_hints_[bound.items[i].hash()] = {id, i};
}

std::optional<std::pair<LayerId, std::size_t>> Stage::find_item(const Address& address) {
    const auto& layers = binding().layers;
    const auto hint = item_hints_.find(address.hash());
    if (hint == item_hints_.end() || address.is_root()) return std::nullopt;
    const auto layer = layers.find(hint->second.first);
    if (layer == layers.end()) return std::nullopt;
    const std::vector<Address>& items = layer->second.items;
    const auto index = find_near(hint->second.second, items.size(), [&](std::size_t i) { return items[i] == address; });
    if (!index) return std::nullopt;
    hint->second.second = *index;
    return hint->second;
}

std::optional<LayerId> Stage::find_layer(const Address& address) {
    const auto& layers = binding().layers;
    const auto known = layer_ids_.find(address);
    const auto layer = known == layer_ids_.end() ? layers.end() : layers.find(known->second);
    if (layer == layers.end() || layer->second.record != address) return std::nullopt;
    return known->second;
}

void Stage::on_both(const std::function<void(Map&)>& work) {
    work(*map_);
    work(*derived_);
}

void Stage::touch(LayerId layer, Cell cell) {
    constexpr int corner = ~(Numbers::chunk_side - 1);
    const std::pair chunk(layer, Cell{cell.x & corner, cell.y & corner});
    if (std::exchange(last_painted_, chunk) != chunk) painted_chunks_.insert(chunk);
}

void Stage::set_tile(LayerId layer, Cell cell, Tile tile) {
    map_->layer(layer)->cells()->tiles.set(cell, tile);
    touch(layer, cell);
}

void Stage::set_value(LayerId layer, Cell cell, std::uint32_t value) {
    map_->layer(layer)->cells()->values.set(cell, value);
    touch(layer, cell);
}

void Stage::set_tileset(std::size_t index, TilesetPtr tileset) {
    on_both([&](Map& map) { map.tilesets[index].tileset = tileset; });
    damage.everything = true;
}

void Stage::add_damage(LayerId layer, const CellRun& run) {
    const CellRect cells = CellRect::at(run.start, {run.length, 1});
    const auto known = std::find_if(damage.areas.rbegin(), damage.areas.rend(),
                                    [&](const Damage::Area& area) { return area.layer == layer; });
    if (known == damage.areas.rend())
        damage.areas.push_back({layer, cells});
    else
        known->cells = known->cells.united(cells);
}

bool Stage::write_to_planes(Draft& draft, LayerId layer, std::span<const CellRun> runs, std::vector<CellRun>& strays) {
    if (runs.empty()) return true;
    const auto bound = binding().layers.find(layer);
    std::vector<CellRun> left(runs.begin(), runs.end());
    for (std::size_t i = bound == binding_->layers.end() ? 0 : bound->second.planes.size(); i-- > 0 && !left.empty();) {
        const Binding::Plane& plane = bound->second.planes[i];
        std::vector<CellRun> inside;
        for (const CellRun& run : std::exchange(left, {})) {
            const CellRect part = CellRect::at(run.start, {run.length, 1}).intersected(plane.area);
            const auto piece = [&](int from, int to) {
                return CellRun{{from, run.start.y}, to - from, run.before, run.after};
            };
            const auto after = renumbered_tile(plane, {run.after}, &Binding::Ids::in_map, &Binding::Ids::in_record);
            if (part.empty() || !after) {
                left.push_back(run);
                continue;
            }
            const Cell start = part.origin() - plane.origin;
            if (const Record* record = plane.ids ? draft.find(plane.record) : nullptr)
                add_renumbered_run(inside, record->cells(), start, part.width, *after);
            else
                inside.push_back({start, part.width, run.before, *after});
            if (part.x > run.start.x) left.push_back(piece(run.start.x, part.x));
            if (part.right() < run.start.x + run.length) left.push_back(piece(part.right(), run.start.x + run.length));
        }
        if (!inside.empty() && draft.find(plane.record))
            draft.apply({plane.record, Change::WriteCells{std::move(inside)}});
    }
    strays = std::move(left);
    return strays.empty();
}

bool Stage::take_painted(Trace& trace) {
    bool is_all_held = true;
    last_painted_ = {};
    const auto chunks = std::exchange(painted_chunks_, {});
    for (auto chunk = chunks.begin(); chunk != chunks.end();) {
        const LayerId id = chunk->first;
        const CellLayer& now = *map_->layer(id)->cells();
        CellLayer& old = *derived_->layer(id)->cells();
        std::array<Redrawn, 2> stores{
            {{id, Authored::tiles, {}, derivation_}, {id, Authored::values, {}, derivation_}}};
        for (; chunk != chunks.end() && chunk->first == id; ++chunk) {
            add_runs(old.tiles, now.tiles, chunk->second, stores[0].runs);
            add_runs(old.values, now.values, chunk->second, stores[1].runs);
        }
        for (Redrawn& store : stores) {
            write_runs(old, store.store, store.runs);
            for (const CellRun& run : store.runs) add_damage(id, run);
            if (store.store == now.authored && !write_to_planes(draft(), id, std::exchange(store.runs, {}), store.runs))
                is_all_held = false;
            if (!store.runs.empty()) trace.redrawn.push_back(std::move(store));
        }
    }
    trace.append({draft().take_log()});
    return is_all_held;
}

Finding Stage::why_unheld(const Trace& trace) {
    for (const Redrawn& part : trace.redrawn) {
        const auto bound = binding().layers.find(part.layer);
        const bool has_own_ids =
            bound != binding_->layers.end() && bound->second.planes.size() == 1 && bound->second.planes.front().ids;
        const Layer& layer = *map_->layer(part.layer);
        const std::optional<TileRef> tile = map_->find_tile({part.runs.front().after});
        if (has_own_ids && tile && !layer.rooms.empty())
            return {.code = "cannot-hold",
                    .message = fmt::format(R"(the map "{}" lacks the tileset "{}")",
                                           map_->rooms[layer.rooms.front()].name, tile->tileset->name),
                    .remedy = "Open that map by itself, and add the tileset there."};
    }
    return {.code = "cannot-hold", .message = "a tile would lie where this kind of file cannot hold one"};
}

bool Stage::add_stray_cells(Draft& draft) {
    bool is_all_held = true;
    for (const Layer& layer : map_->layers) {
        const Layer* twin = derived_ && is_paintable(layer) ? derived_->layer(layer.id) : nullptr;
        if (!twin || !twin->cells()) continue;
        const CellLayer& now = *layer.cells();
        const std::vector<CellRun> runs = now.authored == Authored::values ? all_runs(twin->cells()->values, now.values)
                                                                           : all_runs(twin->cells()->tiles, now.tiles);
        std::vector<CellRun> strays;
        is_all_held = write_to_planes(draft, layer.id, runs, strays) && is_all_held;
    }
    return is_all_held;
}

void Stage::take_stray_cells() {
    add_stray_cells(draft());
    if (!draft_->take_log().empty()) derived_->layers = map_->layers;
}

Draft Stage::snapshot(bool strict) {
    // Binding may open other files, which the copy has to have.
    if (derived_) binding();
    Draft copy = draft();
    const bool is_all_held = add_stray_cells(copy);
    if (!strict || !derived_) return copy;
    if (!is_all_held) refuse("cannot-save", {}, "a tile lies where this kind of file cannot hold one");

    Map rest = *map_;
    for (std::size_t i = 0; i < std::min(rest.layers.size(), derived_->layers.size()); ++i) {
        const CellLayer* derived = derived_->layers[i].cells();
        if (!derived || !rest.layers[i].cells()) continue;
        rest.layers[i].cells()->tiles = derived->tiles;
        rest.layers[i].cells()->values = derived->values;
    }
    rest.next_layer_id = derived_->next_layer_id;
    if (rest != *derived_)
        refuse("cannot-save", {}, "more than the map's cells was changed directly, which the file would not show",
               "Make the change through an Edit, or convert the map to TMX.");
    return copy;
}

void Stage::show_cells(const Change& change) {
    const auto found = planes_.find(change.address);
    if (found == planes_.end() || !map_->layer(found->second.first)) return;
    const auto [id, plane] = found->second;
    const CellLayer& layer = *map_->layer(id)->cells();
    std::vector<CellRun> runs = std::get<Change::WriteCells>(change.what).runs;
    std::vector<Cell> cells;
    for (CellRun& run : runs) {
        run.start += plane.origin;
        run.after = renumbered_tile(plane, {run.after}, &Binding::Ids::in_record, &Binding::Ids::in_map)
                        .value_or(Tile::id_mask);
        add_damage(id, run);
        for (int x = 0; layer.rules && x < run.length; ++x) cells.push_back(run.start + Cell{x, 0});
    }
    on_both([&](Map& map) { write_runs(*map.layer(id)->cells(), layer.authored, runs); });
    if (!cells.empty()) layer.rules->derive(*this, id, cells);
}

void Stage::renumber(Map& fresh, Binding& binding) const {
    std::unordered_map<LayerId, LayerId> ids{{0, 0}};
    std::set<LayerId> taken;
    std::map<LayerId, Binding::Layer> layers;
    fresh.next_layer_id = map_->next_layer_id;
    for (Layer& layer : fresh.layers) {
        const auto bound = binding.layers.find(layer.id);
        const bool has_record = bound != binding.layers.end() && bound->second.record;
        const auto known = has_record ? layer_ids_.find(*bound->second.record) : layer_ids_.end();
        const bool keeps = known != layer_ids_.end() && taken.insert(known->second).second;
        layer.id = ids[layer.id] = keeps ? known->second : fresh.next_layer_id++;
        layer.parent = ids[layer.parent];
        if (bound != binding.layers.end()) layers.emplace(layer.id, std::move(bound->second));
    }
    binding.layers = std::move(layers);
}

void Stage::derive_again() {
    add_stray_cells(draft());
    draft_->take_log();
    Map fresh = source_->derive(*draft_);
    Binding bound = source_->deriver().bind(*draft_, fresh);
    if (bound.may_renumber) renumber(fresh, bound);
    derived_ = fresh;
    *map_ = std::move(fresh);
    binding_ = std::move(bound);
    index_binding();
    painted_chunks_.clear();
    last_painted_ = {};
    ++derivation_;
    damage.everything = true;
}

void Stage::adopt(const Draft& other) {
    draft().take_over(other);
    derive_again();
}

Result<> Stage::replay(const Trace& trace) {
    Result<> done = attempt([&] {
        for (const Change& change : trace.delta) draft().apply(change);
    });
    const Delta applied = draft().take_log();
    Trace derived;
    if (done) done = attempt([&] { derived = show(applied); });
    if (!done) {
        for (Change& change : inverse(applied)) draft_->apply(std::move(change));
        draft_->take_log();
        return done;
    }
    // Rules may now choose otherwise in a cell that they left alone then, so what is remembered takes the place of it
    // all.
    const auto is_current = [&](const Redrawn& part) { return part.derivation == derivation_; };
    const bool is_remembered = !trace.redrawn.empty() && std::ranges::all_of(trace.redrawn, is_current);
    std::vector<Redrawn> redrawn = is_remembered ? derived.inverse().redrawn : std::vector<Redrawn>{};
    redrawn.append_range(trace.redrawn);
    for (const Redrawn& part : redrawn) {
        if (!is_current(part) || !map_->layer(part.layer)) continue;
        on_both([&](Map& map) { write_runs(*map.layer(part.layer)->cells(), part.store, part.runs); });
        for (const CellRun& run : part.runs) add_damage(part.layer, run);
    }
    return {};
}

Source::Source(Map& map) : stage_(std::make_unique<Stage>(*this, map)) {}

Source::~Source() = default;

const Draft& Source::records() const { return stage_->draft(); }

const Binding& Source::binding() const { return stage_->binding(); }

std::optional<std::pair<LayerId, std::size_t>> Source::find_item(const Address& address) const {
    return stage_->find_item(address);
}

Draft Source::snapshot(bool strict) const { return stage_->snapshot(strict); }

void Source::remember_map() { stage_->remember_map(); }

const Map& Source::derived_map() const { return stage_->derived_map(); }

std::optional<Look> Source::look_of(const Draft& /*draft*/, const Address& /*address*/, const Record& /*record*/,
                                    Map& /*map*/) const {
    return std::nullopt;
}

Affine Source::placement_of(const Address& address) const {
    binding();
    if (records().find(address)) return deriver().placement(records(), address, derived_map());
    // For an object that is still to be added there.
    Draft with_it = records();
    return deriver().placement(with_it, with_it.insert(address.parent(), Record(*address.steps.back().kind)),
                               derived_map());
}

Affine Source::placement(const Draft& draft, const Address& address, const Map& /*map*/) const {
    const std::optional<Address> room = address.parent().enclosing(Part::room);
    if (!room) return {};
    const Record& record = draft.at(*room);
    return Pose{.position = {record.number(record.kind().roles.x), record.number(record.kind().roles.y)}}.transform();
}

bool Source::shows(const Change& /*change*/) const { return true; }

}  // namespace tw
