// A project, or one of its external levels opened alone.
#pragma once

#include "world_layout.hpp"
#include "writer.hpp"

namespace tw::ldtk {

class LdtkDocument final : public Document {
public:
    /// A whole project.
    LdtkDocument(const File& source, std::string bytes, Loader& loader);
    /// One external level.
    LdtkDocument(const File& source, std::string bytes, const File& project_file, Loader& loader);

    // document.cpp
    std::string kind() const override { return is_one_level_ ? "LDtk level" : "LDtk project"; }
    Properties own_facts() const override;
    Findings own_check() const override { return sources_.shown->faults(map(), !is_one_level_ && !lacks_levels_); }
    bool lacks_parts() const override { return lacks_levels_; }
    bool run_own_rules(Edit& edit, const RuleRun& run) const override;
    std::string spell(const Record& record, std::uint32_t number) const override;

    // copying.cpp
    Result<std::vector<EncodedFile>> encode_copy(const File& place) const override {
        return attempt([&] { return files_of_copy(place); });
    }
    std::vector<EncodedFile> files_of_copy(const File& place) const;

    // schema_fields.cpp
    std::vector<FieldSpec> fields_of(const Draft& draft, const Address& address) const override;
    bool assign_shorthand(Draft& draft, const Address& address, std::string_view key,
                          std::string_view text) const override;
    std::vector<std::string> shorthands(const Record& record) const override;

    // schema_additions.cpp
    std::vector<Offer> offers(const Draft& draft, const Address& parent) const override;
    Address add(Draft& draft, const Address& parent, const Addition& addition) const override;
    std::vector<Address> add_copies(Draft& draft, const Address& parent, std::span<const Record> copies) const override;

    // schema_following.cpp
    void follow(Draft& draft, const Change& change) const override;
    std::optional<Size> size_of(const Record& record) const override;
    void resize(Draft& draft, const Address& address, CellRect keep) const override;

    // merging.cpp
    void align(std::span<Draft> versions) const override;
    void mend(Draft& merged, const Record& base, const Record& ours, const Record& theirs) const override;

private:
    Record read_records() const override;
    std::vector<EncodedFile> write(const Revision& revision) const override;
    Binding bind(const Draft& draft, const Map& map) const override;
    std::optional<Look> look_of(const Draft& draft, const Address& address, const Record& record,
                                Map& map) const override;
    Affine placement(const Draft& draft, const Address& address, const Map& map) const override;

    void read_level_files(const std::vector<LevelEntry>& entries);
    void show(std::shared_ptr<const Definitions> definitions, const std::vector<Json>& levels, Loader& loader);
    /// The record that holds the definitions. A copy, so it outlasts changes.
    Record project_in(const Draft& draft) const { return is_one_level_ ? *lone_definitions() : draft.at({}); }
    const Record* lone_definitions() const;
    /// For a level that is open alone: the four iids of an entity of the project as it is on the disk.
    Value find_elsewhere(const std::string& iid) const;
    /// Where the levels' own files go.
    std::string level_folder() const { return sources_.project_file.stem(); }

    void follow_field(Draft& draft, const Address& address, const Change::SetField& set) const;
    void follow_custom_field(Draft& draft, const Address& address, const std::string& name) const;
    void measure_tileset(Draft& draft, const Address& address) const;
    /// Brings the levels into line with the definitions, and refuses what they could not then hold.
    void settle(Draft& draft) const;

    bool is_one_level_ = false;
    bool lacks_levels_ = false;
    mutable Sources sources_;  ///< Its art gains the pictures of edited entities.
    mutable std::optional<Record> lone_definitions_;
    mutable std::optional<Record> lone_project_;
};

}  // namespace tw::ldtk
