// The three versions of a merge, and what is done to them before they can be compared place by place.
#pragma once

#include <array>
#include <vector>

#include <tilewright/world/merge.hpp>
#include <tilewright/world/revision.hpp>
#include <tilewright/world/schema.hpp>

namespace tw::merging {

class Versions {
public:
    Versions(const Schema& schema, const Record& base, const Record& ours, const Record& theirs, ClashChooser choose);

    const Schema& schema() const { return *schema_; }
    Draft& base() { return drafts_[0]; }
    Draft& draft(Side side) { return drafts_[side == Side::ours ? 1 : 2]; }
    /// From the base, as the drafts were at the last `pair`.
    const Revision& revision(Side side) const { return revisions_[side == Side::ours ? 0 : 1]; }
    /// Compares the drafts again if any of them has changed.
    void pair();

    /// Lists the clash, and gives the side to take.
    Side settle(Clash clash);
    std::vector<Clash> clashes;

private:
    const Schema* schema_;
    ClashChooser choose_;
    std::array<Draft, 3> drafts_;
    std::vector<Record> paired_;
    std::array<Revision, 2> revisions_;
};

/// What one side made of each child of a base record, in the base's order.
std::vector<Revision> fates_of(const Revision& revision);

/// Where a side resized a map or a room, does the same to the other versions.
void share_sizes(Versions& versions);
/// Where both sides gave one id to different new records, gives theirs another.
void separate_ids(Versions& versions);

}  // namespace tw::merging
