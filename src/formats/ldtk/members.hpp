// From records to the members that LDtk would write for them, with all that it derives.
#pragma once

#include <map>
#include <unordered_map>

#include "art.hpp"
#include "custom_fields.hpp"

namespace tw::ldtk {

/// The records around one.
struct Site {
    const Record* world = nullptr;  ///< The project itself, unless it has several.
    const Record* level = nullptr;
    const Record* layer = nullptr;

    Site within(const Record& record) const;
};

/// One version of a project. It borrows the records.
class Members {
public:
    struct Surroundings {
        /// Of a picture that the project names; nothing if it cannot be had.
        std::function<std::optional<Size>(const std::string& path)> picture_size;
        /// For entities that the records lack. Null if there is none.
        EntityFinder find_elsewhere;
    };

    /// Without `surroundings`, references name only their entity, which costs the same in a project of any size.
    explicit Members(const Record& project, const Surroundings* surroundings = nullptr)
        : project_(&project), surroundings_(surroundings) {}

    const Record& project() const { return *project_; }

    /// The lists of child records, cells and tiles are empty. So are a level's neighbours and the table of contents.
    Properties of(const Record& record, const Site& site) const;
    /// The same with all child records, for a definition, or for the project with only its definitions.
    Properties of_definition(const Record& record) const;
    List neighbours(const Record& level, const Record& world) const;
    List table_of_contents() const;

private:
    void derive_level(const Record& level, Properties& members) const;
    void derive_layer(const Record& layer, const Record& level, Properties& members) const;
    void derive_entity(const Record& entity, const Site& site, Properties& members) const;
    Value background_fit(const Record& level) const;
    /// Sets `fieldInstances`, and gives the colour that they choose.
    std::optional<Color> derive_fields(const Record& owner, Properties& members) const;
    void for_each_entity(const std::function<void(const Record&, const Site&)>& visit) const;
    EntityFinder finder() const;

    const Record* project_;
    const Surroundings* surroundings_;
    mutable std::optional<std::unordered_map<std::string_view, Site>> entity_sites_;
};

/// As LDtk counts a layer's cells.
Size cells_of(const Record& project, const Record& level, const Record& layer);
int grid_of(const Record& project, const Record& layer);
/// Null if it has none.
const Record* tileset_of(const Record& project, const Record& layer);
Tileset::Cutting cutting_of(const Record& tileset);
/// The four iids by which a file names an entity.
Properties reference_to(std::string_view iid, const Site& site);

}  // namespace tw::ldtk
