// Scaling a picture, a piece at a time.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tilewright/render/compositor.hpp>

namespace tw {

/// For a stretch of output pixels along one axis: the source pixels that each one shows, and their weights.
class AxisSamples {
public:
    /// The output's `total` pixels span `length` from `start`, in units of which `unit` make a source pixel. A crisp
    /// sample is the one source pixel under the centre; any other is the mean of all that the output pixel covers.
    struct Mapping {
        std::int64_t start;
        std::int64_t length;
        int unit;
        int total;
        bool crisp;

        /// How many output pixels to work on at once, so that they need about this many source pixels.
        int outputs_for(int sources) const;

        friend bool operator==(const Mapping&, const Mapping&) = default;
    };
    /// Costs nothing if they are as before.
    void set(const Mapping& mapping, int first, int count);

    int source_begin() const { return samples_.front().first; }
    int source_end() const { return samples_.back().first + samples_.back().count; }
    bool all_single() const { return weights_.size() == samples_.size(); }

    struct Sample {
        int first;
        int count;
        std::uint32_t weights;
    };
    std::span<const Sample> samples() const { return samples_; }
    /// They add up to 256.
    std::span<const std::uint16_t> weights(const Sample& sample) const {
        return std::span(weights_).subspan(sample.weights, sample.count);
    }

    /// The samples as `kernels::stretch_row` takes them. Empty unless they enlarge.
    std::span<const std::int32_t> lefts() const { return lefts_; }
    std::span<const std::uint32_t> shares() const { return shares_; }

private:
    Mapping mapping_{};
    int first_ = 0;
    std::vector<std::int32_t> lefts_;
    std::vector<std::uint32_t> shares_;
    std::vector<Sample> samples_;
    std::vector<std::uint16_t> weights_;
};

/// `across` and `down` are for the target's columns and rows, and `source` holds all that they name, with
/// `kernels::stretch_slack` pixels to spare at its end.
/// Indexes cannot be mixed, so theirs must be crisp. `row` is working memory.
void resample(Surface source, const AxisSamples& across, const AxisSamples& down, Surface target,
              std::vector<Pixel>& row);
void resample(IndexSurface source, const AxisSamples& across, const AxisSamples& down, IndexSurface target,
              std::vector<Pixel>& row);

}  // namespace tw
