#include <tilewright/autotile/bit_planes.hpp>

#include <algorithm>
#include <array>

#include "bit_kernels.hpp"

namespace tw {

void BitPlanes::reset(std::size_t count, CellRect area) {
    area_ = area;
    // A window reads on into the next word.
    stride_ = ceil_div(area.width, 64) + 1;
    words_.assign(count * area.height * stride_, 0);
    is_used_.assign(count, 0);
}

void BitPlanes::add_row(int y, std::span<const std::uint32_t> values, const PlanesOf& planes_of) {
    std::array<bits::Group, 64> groups;
    std::array<std::uint32_t, 64> last{};
    for (std::size_t x = 0; x < values.size(); x += 64) {
        const std::size_t count = std::min<std::size_t>(64, values.size() - x);
        if (count < 64) std::ranges::copy(values.subspan(x), last.begin());
        const std::size_t found =
            bits::group_equals(count < 64 ? last.data() : &values[x], ~std::uint64_t{0} >> (64 - count), groups.data());
        for (const bits::Group& group : std::span(groups).first(found)) {
            for (const std::uint32_t plane : planes_of(group.value)) {
                words_[index(plane, {area_.x, y}) + x / 64] |= group.places;
                is_used_[plane] = 1;
            }
        }
    }
}

void BitPlanes::set(std::uint32_t plane, Cell cell, bool value) {
    const std::uint64_t bit = std::uint64_t{1} << ((cell.x - area_.x) & 63);
    std::uint64_t& word = words_[index(plane, cell)];
    word = value ? word | bit : word & ~bit;
    if (value) is_used_[plane] = 1;
}

bool BitPlanes::may_fit(std::span<const BitTest> tests) const {
    return std::ranges::all_of(tests, [&](const BitTest& test) { return !test.wanted || is_used_[test.plane]; });
}

bool BitPlanes::narrow(std::span<const BitTest> tests, Cell start, std::span<std::uint64_t> places) const {
    if (tests.empty()) return std::ranges::any_of(places, std::identity{});
    return std::ranges::all_of(tests, [&](const BitTest& test) {
        const Cell first = start + test.offset;
        return bits::keep_agreeing(words_.data() + index(test.plane, first), (first.x - area_.x) & 63,
                                   test.wanted ? 0 : ~std::uint64_t{0}, places);
    });
}

void fill_places(std::vector<std::uint64_t>& places, int count, int first, int step) {
    const bool all = first == 0 && step == 1;
    places.assign(ceil_div(std::max(count, 0), 64), all ? ~std::uint64_t{0} : 0);
    if (all && count > 0) places.back() >>= -count & 63;
    for (std::int64_t x = first; !all && x < count; x += step) places[x >> 6] |= std::uint64_t{1} << (x & 63);
}

}  // namespace tw
