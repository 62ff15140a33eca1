// LDtk's hash and noise. Both must agree with it to the last bit, or other tiles come out.
#pragma once

#include <cstdint>
#include <vector>

#include "rule_list.hpp"

namespace tw::ldtk {

/// Below 2^31. Seeds wrap.
inline std::uint32_t cell_hash(std::uint32_t seed, Cell cell) {
    auto h = static_cast<std::int32_t>(seed + 374'761'393U * static_cast<std::uint32_t>(cell.x) +
                                       668'265'263U * static_cast<std::uint32_t>(cell.y));
    h ^= h >> 13;
    // LDtk runs on JavaScript, which rounds the product to a double.
    h = static_cast<std::int32_t>(static_cast<std::int64_t>(h * 1'274'126'177.0));
    return static_cast<std::uint32_t>(h ^ h >> 16);
}

/// From 0 to 99. The rule passes if that is below its chance in hundredths.
inline int chance_roll(const Rule& rule, std::uint32_t seed, Cell cell) {
    return static_cast<int>(cell_hash(seed + rule.uid, cell) % 100);
}

/// One of the noise's 256 directions.
Vec2 gradient(std::uint8_t index);

/// A rule's noise over an area, with what is the same along each row and column worked out once.
class NoiseField {
public:
    NoiseField(const Rule::Noise& noise, std::uint32_t seed, CellRect area);

    /// The rule passes unless this is negative.
    double at(Cell cell) const;

private:
    /// Where a column or a row lies between two lines of one octave's lattice.
    struct Between {
        std::uint32_t first_key;
        std::uint32_t second_key;
        double fraction;
        double weight;
    };

    CellRect area_;
    int octaves_;
    std::vector<Between> columns_;  ///< Each column's octaves lie together. Likewise `rows_`.
    std::vector<Between> rows_;
};

}  // namespace tw::ldtk
