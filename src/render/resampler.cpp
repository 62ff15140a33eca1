#include "resampler.hpp"

#include <algorithm>

#include "kernels.hpp"
#include "wide_pixel.hpp"

namespace tw {

namespace {

/// Where an output pixel covers more source pixels than this, its middle stands for the whole. That bounds the work.
constexpr std::int64_t widest_sample = 64;

/// `source` starts at the first source pixel of `across`.
template <class P>
void pick_across(const P* source, const AxisSamples& across, P* out) {
    const int begin = across.source_begin();
    for (const AxisSamples::Sample& sample : across.samples()) *out++ = source[sample.first - begin];
}

void mix_across(const Pixel* source, const AxisSamples& across, Pixel* out) {
    const int begin = across.source_begin();
    for (const AxisSamples::Sample& sample : across.samples()) {
        const Pixel* pixel = source + (sample.first - begin);
        std::uint64_t sum = 0;
        for (const std::uint16_t weight : across.weights(sample)) sum += widened(*pixel++) * weight;
        *out++ = narrowed(sum);
    }
}

template <class P>
void resample_rows(BasicSurface<P> source, const AxisSamples& across, const AxisSamples& down, BasicSurface<P> target,
                   std::vector<Pixel>& mixed_row) {
    const AxisSamples::Sample* previous = nullptr;
    int y = target.area.y;
    for (const AxisSamples::Sample& sample : down.samples()) {
        P* out = target.at({target.area.x, y++});
        const P* row = source.at({across.source_begin(), sample.first});
        if (previous && previous->first == sample.first && previous->count == 1 && sample.count == 1) {
            std::copy_n(out - target.stride, target.area.width, out);
        } else if constexpr (sizeof(P) == 1) {
            pick_across(row, across, out);
        } else {
            if (sample.count > 1) {
                const std::size_t width = across.source_end() - across.source_begin();
                mixed_row.resize(width + kernels::stretch_slack);
                kernels::mix_rows(row, source.stride, down.weights(sample), std::span(mixed_row).first(width));
                row = mixed_row.data();
            }
            if (!across.lefts().empty())
                kernels::stretch_row(row, across.lefts().data(), across.shares().data(), {out, across.lefts().size()});
            else
                across.all_single() ? pick_across(row, across, out) : mix_across(row, across, out);
        }
        previous = &sample;
    }
}

}  // namespace

int AxisSamples::Mapping::outputs_for(int sources) const {
    const std::int64_t source_pixel = std::int64_t{unit} * total;
    if (length > widest_sample * source_pixel) return 1;
    return static_cast<int>(std::clamp<std::int64_t>(sources * source_pixel / length, 1, 1 << 16));
}

void AxisSamples::set(const Mapping& mapping, int first, int count) {
    if (mapping == mapping_ && first == first_ && count == std::ssize(samples_)) return;
    mapping_ = mapping;
    first_ = first;
    lefts_.clear();
    shares_.clear();
    samples_.clear();
    weights_.clear();
    // Positions are scaled by `total`, which keeps them whole.
    const std::int64_t source_pixel = std::int64_t{mapping.unit} * mapping.total;
    for (int i = first; i < first + count; ++i) {
        const std::int64_t span = mapping.crisp ? 1 : std::min(mapping.length, widest_sample * source_pixel);
        const std::int64_t from = mapping.start * mapping.total + i * mapping.length + (mapping.length - span + 1) / 2;
        const std::int64_t begin = floor_div(from, source_pixel);
        const std::int64_t end = ceil_div(from + span, source_pixel);
        samples_.push_back(
            {static_cast<int>(begin), static_cast<int>(end - begin), static_cast<std::uint32_t>(weights_.size())});
        std::int64_t given = 0;
        for (std::int64_t pixel = begin + 1; pixel <= end; ++pixel) {
            const std::int64_t share = pixel == end ? 256 : ((pixel * source_pixel - from) * 256 + span / 2) / span;
            weights_.push_back(static_cast<std::uint16_t>(share - given));
            given = share;
        }
        if (mapping.length > source_pixel) continue;
        lefts_.push_back(static_cast<std::int32_t>(begin) - source_begin());
        shares_.push_back(end - begin > 1 ? weights_.back() : 0);
    }
}

void resample(Surface source, const AxisSamples& across, const AxisSamples& down, Surface target,
              std::vector<Pixel>& row) {
    resample_rows(source, across, down, target, row);
}

void resample(IndexSurface source, const AxisSamples& across, const AxisSamples& down, IndexSurface target,
              std::vector<Pixel>& row) {
    resample_rows(source, across, down, target, row);
}

}  // namespace tw
