// Two versions of a tree of records, paired record by record: a Delta in the shape that writers, `diff` and `merge`
// want.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <tilewright/world/record.hpp>

namespace tw {

/// Borrows both trees.
struct Revision {
    const Record* before = nullptr;  ///< Null if it was added.
    const Record* after = nullptr;   ///< Null if it was removed.
    bool is_changed = true;          ///< In itself or anywhere within.
    bool is_moved = false;           ///< One of the fewest whose moving explains the new order of its siblings.
    /// Only of a changed record that both versions have: one for each child of `after` in order, then the removed ones.
    std::vector<Revision> children;

    bool is_added() const { return !before; }
    bool is_removed() const { return !after; }
    // These need both versions.
    std::vector<std::string_view> changed_fields() const;
    bool cells_differ() const;
    /// Whether a child was added, removed or moved.
    bool is_rearranged() const;
    /// False if all that changed is view state, counters, or an order that means nothing.
    bool matters() const;
};

/// For a tree and what edits made of it.
Revision pair_by_origin(const Record& as_read, const Record& now);
/// For two files: by key, and by likeness where there is none or the key is a name that may have been changed.
Revision pair_by_key(const Record& before, const Record& after);

class Schema;
/// Where a map or a room that has another size now lies, in its earlier cells. Nothing if its size is the same.
std::optional<CellRect> kept_area(const Schema& schema, const Revision& revision);

}  // namespace tw
