// A Tiled map as a Document.
#pragma once

#include "map_reader.hpp"
#include "tiled_document.hpp"

namespace tw::tiled {

class MapDocument final : public TiledDocument {
public:
    explicit MapDocument(MapSource read);

    /// As it was read. `latest()` has it as edits have left it.
    const MapSource& read() const { return read_; }

    std::string kind() const override { return "Tiled map"; }
    Properties own_facts() const override;
    Findings own_check() const override;
    bool run_own_rules(Edit& edit, const RuleRun& run) const override;
    void list_implied_tilesets(Draft& draft, const Address& map) const override;
    /// The same once cells or objects use such a tileset by themselves.
    void list_used_tilesets(Draft& draft) const;

    // editing/map_resizing.cpp
    std::optional<Size> size_of(const Record& record) const override;
    void resize(Draft& draft, const Address& address, CellRect keep) const override;

protected:
    Record read_records() const override { return records_of(source(), &read_.map); }
    std::vector<EncodedFile> write(const Revision& revision) const override;
    Binding bind(const Draft& draft, const Map& map) const override;
    std::optional<Look> look_of(const Draft& draft, const Address& address, const Record& record,
                                Map& map) const override;
    Affine placement(const Draft& draft, const Address& address, const Map& map) const override;

private:
    void list_tilesets_of(const MapSource& read, Draft& draft, const Address& map) const;

    MapSource read_;
};

}  // namespace tw::tiled
