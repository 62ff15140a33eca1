// What Tiled's maps, tilesets, templates and worlds share: their records, the schema of those, and their writer.
#pragma once

#include "kinds.hpp"
#include "numbering.hpp"
#include "tileset_reader.hpp"

namespace tw::tiled {

class TiledDocument : public Document {
public:
    const SourceFile& source() const { return *source_; }
    using Document::loader;
    /// May be null.
    ProjectPtr project() const;
    /// A path as the file has it.
    std::optional<File> find_named(std::string_view path) const;
    /// The fields that an instance of the template inherits, with its tile counted among the map's tilesets and its
    /// paths leading from this file. Refuses if the template cannot be read.
    Record template_object(const Draft& draft, std::string_view path) const;

    Result<std::string> with_paths_changed(const EncodedFile& encoded, const PathChange& change) const override;

    // editing/schema_fields.cpp
    std::vector<FieldSpec> fields_of(const Draft& draft, const Address& address) const override;
    std::optional<FieldSpec> new_field(const Draft& draft, const Address& address,
                                       const Property& wanted) const override;
    bool assign_shorthand(Draft& draft, const Address& address, std::string_view key,
                          std::string_view text) const override;
    std::vector<std::string> shorthands(const Record& record) const override;
    std::optional<File> linked_file(const Draft& draft, const Address& address) const override;

    // editing/schema_adding.cpp
    std::vector<Offer> offers(const Draft& draft, const Address& parent) const override;
    Address add(Draft& draft, const Address& parent, const Addition& addition) const override;
    std::vector<Address> add_copies(Draft& draft, const Address& parent, std::span<const Record> copies) const override;

    // editing/schema_following.cpp
    void follow(Draft& draft, const Change& change) const override;

    // editing/aligning.cpp
    void align(std::span<Draft> versions) const override;
    void mend(Draft& merged, const Record& base, const Record& ours, const Record& theirs) const override;

    // editing/schema_tiles.cpp
    bool edits_tilesets() const override { return &records().at({}).kind() == &kinds::map; }
    Address adopt_tileset(Draft& draft, const Tileset& tileset) const override;
    Address revise_tileset(Draft& draft, const Map& map, std::size_t index, const Tileset& wanted) const override;
    /// In whichever file defines it.
    Address tileset_at(Draft& draft, const TilesetSlot& slot) const;
    /// It is added if the tile has none yet.
    Address tile_at(Draft& draft, const Address& tileset, std::uint32_t number) const;

    // editing/schema_tilesets.cpp
    bool holds_traits() const override { return true; }
    void set_traits(Draft& draft, const Map& map, std::span<const Tile> tiles, const Traits& traits) const override;
    /// `path` names a tileset's file or a picture. A file that the map has already is not added again.
    Address add_tileset(Draft& draft, const Address& map, std::string_view path, std::optional<Vec2> tile_size) const;
    Address insert_tileset(Draft& draft, const Address& map, Record tileset) const;
    /// Lists the tilesets that only templates named so far.
    virtual void list_implied_tilesets(Draft& /*draft*/, const Address& /*map*/) const {}
    /// Brings a tileset's count of tiles up to date, and in a map makes room for them.
    void recut(Draft& draft, const Address& address) const;
    /// Nothing if its file cannot be read.
    std::optional<std::uint32_t> tile_count(const Draft& draft, const Record& tileset) const;

protected:
    TiledDocument(SourcePtr source, bool has_map) : Document(source->file(), has_map), source_(std::move(source)) {}

    Record read_records() const override;
    std::vector<EncodedFile> write(const Revision& revision) const override;
    /// With the cells of `map`, which was read from `source`, or else with none.
    Record records_of(const SourceFile& source, const Map* map) const;

private:
    /// An object needs a layer and a shape a group, which is added if `parent` is what should hold that.
    Address holder_for(Draft& draft, const Address& parent, const Kind& kind) const;
    /// What a record has without saying so, from its template, its tile and its class.
    Properties inherited_by(const Draft& draft, const Record& record) const;

    SourcePtr source_;
    mutable std::optional<ProjectPtr> project_;
    mutable ReferredIds referred_;
};

/// The instance with all that it inherits from its template written out.
Record detached(const Record& instance, const Record& base);

}  // namespace tw::tiled
