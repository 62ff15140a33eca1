#include "cell_changes.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace tw {

namespace {

/// The left edges of the chunks that either version has, by their top edge.
using Bands = std::map<int, std::set<int>>;

Bands bands_of(const CellChanges::Plane& plane) {
    Bands bands;
    for (const Numbers* version : {&plane.before, &plane.after})
        for (const CellRect chunk : version->chunks()) bands[chunk.y].insert(chunk.x);
    return bands;
}

/// In reading order.
std::vector<CellRun> runs_in(const CellChanges::Plane& plane, const Bands::value_type& band) {
    std::vector<CellRun> runs;
    for (const int x : band.second) runs.append_range(runs_between(plane.before, plane.after, {x, band.first}));
    std::stable_sort(runs.begin(), runs.end(),
                     [](const CellRun& a, const CellRun& b) { return a.start.y < b.start.y; });
    return runs;
}

}  // namespace

struct CellChanges::Iterator::Cursor {
    std::vector<std::shared_ptr<const Plane>> planes_left;  ///< The one being read is last.
    Bands bands;
    std::vector<CellRun> runs;
    std::size_t next_run = 0;
    int left_in_run = 0;
    CellChange change;

    void start_plane() {
        if (planes_left.empty()) return;
        const Plane& plane = *planes_left.back();
        bands = bands_of(plane);
        change = {.layer = plane.layer, .room = plane.room, .layer_after = plane.layer_after};
    }

    void advance() {
        if (left_in_run-- > 1) {
            ++change.cell.x;
            ++change.cell_after.x;
            return;
        }
        while (next_run == runs.size() && !planes_left.empty()) {
            if (bands.empty()) {
                planes_left.pop_back();
                start_plane();
                continue;
            }
            runs = runs_in(*planes_left.back(), *bands.begin());
            next_run = 0;
            bands.erase(bands.begin());
        }
        if (planes_left.empty()) return;
        const Plane& plane = *planes_left.back();
        const CellRun& run = runs[next_run++];
        left_in_run = run.length;
        change.cell = run.start;
        change.cell_after = run.start + plane.origin_after;
        change.before = plane.words.at(run.before);
        change.after = plane.words.at(run.after);
    }
};

void CellChanges::add(Plane plane) {
    for (const auto& band : bands_of(plane)) {
        for (const CellRun& run : runs_in(plane, band)) {
            size_ += run.length;
            for (const std::uint32_t number : {run.before, run.after})
                if (const auto [word, is_new] = plane.words.try_emplace(number); is_new)
                    word->second = plane.spell(number);
        }
    }
    plane.spell = nullptr;
    planes_.push_back(std::make_shared<const Plane>(std::move(plane)));
}

CellChanges::Iterator CellChanges::begin() const {
    Iterator first;
    first.cursor_ = std::make_shared<Iterator::Cursor>();
    first.cursor_->planes_left.assign(planes_.rbegin(), planes_.rend());
    first.cursor_->start_plane();
    return ++first;
}

const CellChange& CellChanges::Iterator::operator*() const { return cursor_->change; }

CellChanges::Iterator& CellChanges::Iterator::operator++() {
    cursor_->advance();
    return *this;
}

bool CellChanges::Iterator::operator==(std::default_sentinel_t /*end*/) const { return cursor_->planes_left.empty(); }

}  // namespace tw
