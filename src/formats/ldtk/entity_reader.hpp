// Entities as objects, and the references among them.
#pragma once

#include <set>

#include "art.hpp"

namespace tw::ldtk {

/// As it lies in that room of the map.
Object read_entity(Json entity, const Definitions& definitions, Art& art, const Map& map, std::size_t room);

/// Finds repeated ids, and references that lead nowhere.
class ReferenceCheck {
public:
    void add_level(Json level, const std::string& room);
    /// References are followed only if every level was added.
    Findings faults(bool has_all_levels) const;

private:
    struct Reference {
        std::string_view target;
        Json field;
        std::string room;
    };

    void add_fields(Json owner, const std::string& room);

    std::set<std::string_view> entity_ids_;
    std::vector<Reference> references_;
    Findings repeats_;
};

}  // namespace tw::ldtk
