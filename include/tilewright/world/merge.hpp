// Combining two sets of changes to the same records. tools/merge.hpp does it for files.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <tilewright/world/delta.hpp>

namespace tw {

enum class Side { ours, theirs };

/// Something that the two sides changed in different ways.
struct Clash {
    Address address;    ///< In the merged records. It leads nowhere if the side that was taken removed the record.
    std::string where;  ///< For people: `room a-01, entity spinner #12`.
    std::string field;  ///< With the way into it, as in `list/4/parameters`. Empty for a cell or a whole record.
    std::optional<Cell> cell;
    Value base;  ///< Null where that version has no such thing. Likewise the next two.
    Value ours;
    Value theirs;
    Side taken = Side::ours;
};

/// Settles the clash that has this index in the result. The same versions always clash in the same order.
using ClashChooser = std::function<Side(const Clash& clash, std::size_t index)>;

struct MergedRecords {
    Draft draft;  ///< Stems from ours, so that ours' writer keeps the bytes of all that did not change.
    std::vector<Clash> clashes;
};

/// Without a chooser, ours stays at each clash. With no base, as when both sides added the file, things with the same
/// key are taken to be the same thing.
[[nodiscard]] Result<MergedRecords> merge_records(const Schema& schema, const std::optional<Record>& base,
                                                  const Record& ours, const Record& theirs,
                                                  const ClashChooser& choose = {});

}  // namespace tw
