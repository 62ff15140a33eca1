// Reading all that a file of either syntax says, as records.
#pragma once

#include "element.hpp"
#include "kinds.hpp"
#include "project.hpp"

namespace tw::tiled {

struct RecordReading {
    /// Read from the same file. The tile layers take their cells from it.
    const Map* map = nullptr;
    /// Gives the members of classes their types, which JSON leaves out. It is asked only if there is one.
    std::function<ProjectPtr()> project;
};

/// A map, a tileset, a template or a world.
Record read_records(const SourceFile& source, const RecordReading& reading = {});

/// The elements of a record's children, in their order.
std::vector<Element> child_elements(const Element& element, const Form& form);

}  // namespace tw::tiled
