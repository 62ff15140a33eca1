// A `.world` file as a Document. Its rooms and their cells are edited here, and all else in each map's own document.
#pragma once

#include "tiled_document.hpp"
#include "world_reader.hpp"

namespace tw::tiled {

class WorldDocument final : public TiledDocument {
public:
    WorldDocument(SourcePtr source, WorldSource read);

    std::string kind() const override { return "Tiled world"; }
    Findings own_check() const override;
    Result<std::string> with_paths_changed(const EncodedFile& encoded, const PathChange& change) const override;

    bool holds_traits() const override { return false; }
    Address add(Draft& draft, const Address& parent, const Addition& addition) const override;
    std::vector<Address> add_copies(Draft& draft, const Address& parent, std::span<const Record> copies) const override;
    void follow(Draft& draft, const Change& change) const override;
    std::optional<Size> size_of(const Record& record) const override;
    void resize(Draft& draft, const Address& address, CellRect keep) const override;

protected:
    std::vector<EncodedFile> write(const Revision& revision) const override;
    Binding bind(const Draft& draft, const Map& map) const override;

private:
    /// The map that a room shows, as it was read. Null if it is none of those.
    const MapSource* member_at(std::string_view path) const;
    void bind_cells(const Draft& draft, const Map& map, std::size_t room, Binding& binding) const;
    void rename(Draft& draft, const Address& room, std::string_view old_path) const;
    std::string blank_member(const Record& room) const;

    std::vector<MapSource> members_;
    std::map<std::string, std::size_t, std::less<>> member_indexes_;  ///< By the paths that the world lists.
    std::vector<WorldSeat> seats_;                                    ///< One for each member.
};

}  // namespace tw::tiled
