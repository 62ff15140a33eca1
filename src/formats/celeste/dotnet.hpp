// The two parts of the .NET runtime that decide what the game shows.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace tw::celeste {

/// The indexes of `keys` in the order of `List.Sort`, which shuffles equal keys once there are more than 16.
std::vector<std::size_t> dotnet_sort_order(std::span<const int> keys);

/// A seeded `System.Random`.
class DotnetRandom {
public:
    explicit DotnetRandom(std::int32_t seed);

    std::int32_t raw() {
        near_ = near_ == 55 ? 1 : near_ + 1;
        far_ = far_ == 55 ? 1 : far_ + 1;
        std::int32_t value = table_[near_] - table_[far_];
        if (value == modulus) --value;
        return table_[near_] = lifted(value);
    }

    /// From 0 up to `count`.
    std::size_t next(std::size_t count) { return static_cast<int>(raw() * (1.0 / modulus) * static_cast<int>(count)); }

private:
    static constexpr std::int32_t modulus = 0x7fffffff;
    static constexpr std::int32_t lifted(std::int32_t value) { return value < 0 ? value + modulus : value; }

    std::array<std::int32_t, 56> table_{};
    int near_ = 0;
    int far_ = 21;
};

}  // namespace tw::celeste
