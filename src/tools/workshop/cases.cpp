#include "cases.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace tw::workshop {

namespace {

Around corners_between_sides(Around around) {
    const Around sides = around & all_sides;
    return std::rotl(sides, 1) & std::rotr(sides, 1);
}

}  // namespace

bool joins(Around around, Cell step) {
    return (around & around_where([&](Cell other) { return other == step; })) != 0;
}

Borders borders_around(Around around) {
    return Borders::around([&](Cell step) { return joins(around, step); });
}

Around outline_of(Around around) { return around & (all_sides | corners_between_sides(around)); }

bool is_straight_edge(Around outline) {
    return std::popcount(outline) == 5 && std::popcount<Around>(outline & all_sides) == 3;
}

const std::vector<Around>& outlines() {
    static const std::vector<Around> all = [] {
        std::vector<Around> found;
        for (int around = 0; around <= enclosed; ++around)
            if (outline_of(around) == around) found.push_back(around);
        std::ranges::sort(found, {}, [](Around around) { return std::pair(std::popcount(around), around); });
        return found;
    }();
    return all;
}

std::string mask_of(Around outline) {
    std::string mask = "xxx-x1x-xxx";
    const Around deciding = all_sides | corners_between_sides(outline);
    for (const Cell step : steps)
        if (joins(deciding, step)) mask[symbol_index(step)] = joins(outline, step) ? '1' : '0';
    return mask;
}

Around outline_of_mask(std::string_view mask) {
    if (!mask.contains('-')) return enclosed;
    return outline_of(around_where([&](Cell step) { return mask[symbol_index(step)] != '0'; }));
}

}  // namespace tw::workshop
