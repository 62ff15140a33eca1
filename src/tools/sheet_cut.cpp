// Telling a sheet's tile size, margin and spacing from its pixels.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <ranges>
#include <span>
#include <vector>

#include <tilewright/tools/new_map.hpp>

namespace tw {

namespace sheet_cutting {

namespace {

double contrast(Color a, Color b) {
    const auto apart = [&](int first, int second) { return std::abs(first * a.a - second * b.a) / 255; };
    constexpr int strongest = 96;
    return std::min(strongest, apart(a.r, b.r) + apart(a.g, b.g) + apart(a.b, b.b) + std::abs(a.a - b.a));
}

/// What speaks for one cut.
struct Evidence {
    double seams = 0;
    int joints = 0;
    double weight = 1;
};

/// A sheet's columns, or its rows.
class Lines {
public:
    Lines(const Image& sheet, bool rows) : count_(rows ? sheet.height() : sheet.width()), change_(count_ + 1) {
        const int length = rows ? sheet.width() : sheet.height();
        const auto at = [&](int line, int i) { return sheet[rows ? Point{i, line} : Point{line, i}]; };
        for (int line = 0; line < count_; ++line) {
            int breaks = 0;
            for (int i = 0; i < length; ++i) {
                if (line > 0) change_[line] += contrast(at(line - 1, i), at(line, i));
                if (i > 0 && contrast(at(line, i - 1), at(line, i)) > 0) ++breaks;
            }
            plain_.push_back(breaks * 20 < length);
        }
        const double mean = std::max(1e-9, std::reduce(change_.begin(), change_.end()) / count_);
        seams_.resize(change_.size());
        constexpr int reach = 4;
        for (int line = 1; line < count_; ++line) {
            std::vector<double> around(change_.begin() + std::max(1, line - reach),
                                       change_.begin() + std::min(count_, line + reach + 1));
            std::ranges::sort(around);
            seams_[line] = (change_[line] - around[around.size() / 2]) / mean;
        }
    }

    bool fits(int tile, int margin, int spacing) const {
        const int rest = (count_ - margin + spacing) % (tile + spacing);
        return margin + tile <= count_ && (rest == 0 || rest == margin || rest == spacing);
    }

    void weigh(int tile, int margin, int spacing, Evidence& evidence) const {
        if (!fits(tile, margin, spacing)) evidence.weight *= margin + tile <= count_ ? 0.5 : 0;
        for (int start = margin; start + tile <= count_; start += tile + spacing) {
            const int gap = start == margin ? 0 : start - spacing;
            if (!std::ranges::all_of(std::views::iota(gap, start), [&](int line) { return can_be_gap(line); }))
                evidence.weight = 0;
            if (start == margin) continue;
            evidence.seams += std::ranges::max(std::span(seams_).subspan(gap, spacing + 1));
            ++evidence.joints;
        }
    }

private:
    /// A gap is of one colour, or repeats the edge of the tile beside it.
    bool can_be_gap(int line) const { return plain_[line] || change_[line] == 0 || change_[line + 1] == 0; }

    int count_;
    std::vector<double> change_;  ///< From the line before.
    std::vector<double> seams_;   ///< How far that change stands out among those nearby.
    std::vector<bool> plain_;
};

std::vector<int> choices(std::optional<int> known, std::vector<int> usual) {
    if (known) return {*known};
    return usual;
}

std::vector<Size> tile_choices(std::optional<Size> known) {
    if (known) return {*known};
    std::vector<Size> sizes;
    for (int side = 8; side <= 32; ++side) sizes.push_back({side, side});
    for (const int side : {40, 48, 64, 70, 72, 80, 96, 128, 256}) sizes.push_back({side, side});
    return sizes;
}

}  // namespace

}  // namespace sheet_cutting

SheetCut guess_cut(const Image& sheet, std::optional<Size> tile, std::optional<int> margin,
                   std::optional<int> spacing) {
    using namespace sheet_cutting;
    SheetCut best{tile.value_or(Size{32, 32}), margin.value_or(0), spacing.value_or(0)};
    if (sheet.empty() || best.tile.empty() || best.margin < 0 || best.spacing < 0) return best;
    const Lines columns(sheet, false);
    const Lines rows(sheet, true);
    const auto fits = [&](Size size) {
        return columns.fits(size.width, best.margin, best.spacing) && rows.fits(size.height, best.margin, best.spacing);
    };
    // For a sheet that shows nothing clearly.
    for (const int side : {8, 24, 16, 32})
        if (!tile && fits({side, side})) best.tile = {side, side};

    double best_score = 1;
    for (const Size size : tile_choices(tile)) {
        for (const int around : choices(margin, {0, 1, 2})) {
            for (const int between : choices(spacing, {0, 1, 2, 4})) {
                Evidence evidence{.weight = tile || size.width % 8 == 0 ? 1 : 0.6};
                if (!margin && around > between) evidence.weight *= 0.5;
                // A size that was given is not cut with gaps that leave some of the sheet over.
                if (tile && !(columns.fits(size.width, around, between) && rows.fits(size.height, around, between)))
                    continue;
                columns.weigh(size.width, around, between, evidence);
                rows.weigh(size.height, around, between, evidence);
                // Half the true size has twice the joints and no more seams; twice the size has half of each.
                const double score = evidence.seams * evidence.weight / std::sqrt(std::max(1, evidence.joints));
                if (score <= best_score) continue;
                best_score = score;
                best = {size, around, between};
            }
        }
    }
    return best;
}

}  // namespace tw
