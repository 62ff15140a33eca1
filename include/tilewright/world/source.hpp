// What keeps a Map in step with the records that it is derived from. A Document is one.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include <tilewright/world/map.hpp>
#include <tilewright/world/schema.hpp>

namespace tw {

/// Which record each part of a map shows.
struct Binding {
    /// Tiles that a record numbers otherwise than the map.
    struct Ids {
        std::uint32_t in_map = 0;
        std::uint32_t in_record = 0;
        std::uint32_t count = 0;
    };
    /// Where a record's cells lie in a layer.
    struct Plane {
        Address record;
        CellRect area;
        Cell origin;  ///< The layer's cell that is the record's 0,0.
        /// If set, the record holds no tiles but these. The first that fits counts.
        std::shared_ptr<const std::vector<Ids>> ids;
    };
    struct Layer {
        std::optional<Address> record;
        /// Where they overlap, the last is written to. With none, a `record` that has cells fills the layer.
        std::vector<Plane> planes;
        /// One for each of its objects or placed tiles. A root stands for one that shows no record.
        std::vector<Address> items;
    };

    std::map<LayerId, Layer> layers;
    std::vector<Address> rooms;
    /// Lets a layer keep its id when the map is derived again. Only for a map whose CellRules hold no layer's id.
    bool may_renumber = false;
};

/// How one object's record is shown.
struct Look {
    std::variant<Object, PlacedTile> item;
    LayerId layer = 0;  ///< 0 for the layer that shows the record's parent.
};

class Stage;

/// Records are read when they are first asked for, so a map that is only drawn never pays for them.
class Source : public Schema {
public:
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    ~Source() override;

    /// As the edits so far have left them. Change them through a History.
    const Draft& records() const;
    /// It changes whenever `Damage::everything` is reported.
    const Binding& binding() const;
    /// The layer and the index of the object or placed tile that shows a record.
    std::optional<std::pair<LayerId, std::size_t>> find_item(const Address& address) const;
    /// From the x and y of an object, a point or a room to the map's pixels, before its layer's offset.
    Affine placement_of(const Address& address) const;
    /// A copy of `records` that also has any cells that were written straight into the map. With `strict`, any other
    /// change that was not made through an Edit is refused.
    Draft snapshot(bool strict = false) const;

protected:
    explicit Source(Map& map);
    /// Call it before anyone else can change the map, so that what they change can be found.
    void remember_map();
    /// The map as its records describe it.
    const Map& derived_map() const;

    virtual Draft start_draft() const = 0;
    /// `map` was derived from just these records, so both have their parts in the same order.
    virtual Binding bind(const Draft& draft, const Map& map) const = 0;
    /// Derives one object alone, exactly as the whole map would have it, so that editing it costs the same on any
    /// map. It may add tiles to `map.tilesets`. It is also asked about a record that was just removed. With nothing,
    /// as for an object that more depends on, the whole map is derived again.
    virtual std::optional<Look> look_of(const Draft& draft, const Address& address, const Record& record,
                                        Map& map) const;
    /// By default positions are pixels from the top left of the room that holds the record, if one does.
    virtual Affine placement(const Draft& draft, const Address& address, const Map& map) const;
    /// False if the map is sure to look the same after the change.
    virtual bool shows(const Change& change) const;
    virtual Map derive(const Draft& draft) = 0;
    /// The source whose own state fits the map that was last derived. It is asked `bind`, `look_of` and `placement`.
    virtual const Source& deriver() const { return *this; }

private:
    friend class Stage;

    std::unique_ptr<Stage> stage_;
};

}  // namespace tw
