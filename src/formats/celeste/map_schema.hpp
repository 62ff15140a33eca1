// What a map's records may hold, what can be added to them, and what follows from a change.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "documents.hpp"
#include "records.hpp"

namespace tw::celeste {

/// With every field that Lönn writes, and no tiles. `area` is in pixels.
Record new_room(std::string_view name, Rect area);
/// A styleground, or an entity or a trigger without its id. Nothing if the game has no such entity or trigger.
std::optional<Record> new_stock_object(const Kind& kind, std::string_view name, Vec2 position);

/// As the game compares names, which is without `lvl_`.
std::ptrdiff_t rooms_called(const Record& map, std::string_view name);

class MapSchema : public CelesteDocument {
public:
    // map_fields.cpp
    std::vector<FieldSpec> fields_of(const Draft& draft, const Address& address) const override;
    std::optional<FieldSpec> new_field(const Draft& draft, const Address& address,
                                       const Property& wanted) const override;
    bool assign_shorthand(Draft& draft, const Address& address, std::string_view key,
                          std::string_view text) const override;
    std::vector<std::string> shorthands(const Record& record) const override;
    std::string spell(const Record& record, std::uint32_t number) const override;

    // map_additions.cpp
    std::vector<Offer> offers(const Draft& draft, const Address& parent) const override;
    bool takes(const Draft& draft, const Address& parent, const Kind& kind) const override;
    Address add(Draft& draft, const Address& parent, const Addition& addition) const override;
    std::vector<Address> add_copies(Draft& draft, const Address& parent, std::span<const Record> copies) const override;

    // map_following.cpp
    void follow(Draft& draft, const Change& change) const override;
    std::optional<Size> size_of(const Record& record) const override;
    void resize(Draft& draft, const Address& address, CellRect keep) const override;
    void mend(Draft& merged, const Record& base, const Record& ours, const Record& theirs) const override;

protected:
    using CelesteDocument::CelesteDocument;

    /// The first id of the foreground's rules, if they lack the one that Lönn would give a new block.
    virtual char32_t usual_tile_type(char32_t wanted) const = 0;

private:
    /// What a room takes, and the first of each type that the map had when it was read.
    struct Palette {
        std::vector<Offer> offers;
        std::map<std::pair<const Kind*, std::string>, Record> examples;
    };

    const Palette& palette(const Draft& draft, const Address& within) const;
    Record new_object(Draft& draft, const Address& room, const Addition& addition) const;
    std::int64_t next_id(const Record& root) const;

    mutable std::optional<Palette> palette_;
    /// Each room as it was last seen, and its highest id.
    mutable std::vector<std::pair<Record, std::int64_t>> highest_ids_;
};

}  // namespace tw::celeste
