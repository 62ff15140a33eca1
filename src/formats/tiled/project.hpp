// A `.tiled-project`: the defaults of its classes, its automapping rules and its extensions folder.
#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include <tilewright/formats/loader.hpp>

#include "element.hpp"

namespace tw::tiled {

struct TiledProject {
    struct Class {
        Properties members;
        std::vector<std::string> uses;  ///< `tile`, `object`, `layer` and so on.
        std::int64_t bytes = 0;         ///< What a copy of the members counts for against the limit.
        std::optional<Color> color;
    };
    struct Enum {
        std::vector<std::string> values;
        bool is_number = false;  ///< It is stored as a value's index, and not as its name.
        bool is_flags = false;   ///< Several may hold: their names between commas, or one bit for each.
    };

    File file;
    std::map<std::string, Class, std::less<>> classes;
    std::map<std::string, Enum, std::less<>> enums;
    std::string rules_path;  ///< From the project's folder, like `extensions_path`. May be empty.
    std::string extensions_path;
    std::optional<Finding> problem;  ///< Why some or all of it is unknown.
};
using ProjectPtr = std::shared_ptr<const TiledProject>;

/// The project in the nearest folder at or above this one that has any, or else in an asset folder. May be null.
ProjectPtr find_project(const File& folder, Loader& loader);

/// Fills in what one file's elements inherit from their classes. The project is not looked for until a class is met.
class ClassDefaults {
public:
    ClassDefaults(const File& holder, Loader& loader) : folder_(holder.parent()), loader_(&loader) {}

    /// Appends the members that `properties` lack, also inside those whose value is of a class. `use` is the kind of
    /// `owner`, as in `TiledProject::Class::uses`.
    void fill(Properties& properties, std::string_view class_name, std::string_view use, const Element& owner);
    /// Null if there is none, or if it was not needed.
    ProjectPtr project() const { return project_.value_or(nullptr); }

private:
    void fill(Properties& properties, std::string_view class_name, std::string_view use, const Element& owner,
              int depth);

    File folder_;
    Loader* loader_;
    std::optional<ProjectPtr> project_;
    std::int64_t copied_bytes_ = 0;
};

/// Null if the project, which may be null itself, has no such class for that use.
const TiledProject::Class* find_class(const ProjectPtr& project, std::string_view name, std::string_view use);

}  // namespace tw::tiled
