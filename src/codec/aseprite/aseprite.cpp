#include <tilewright/codec/aseprite.hpp>

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "artwork.hpp"

namespace tw {

namespace {

int columns_for_square(std::size_t frames) {
    return static_cast<int>(std::ceil(std::sqrt(static_cast<double>(frames))));
}

}  // namespace

Result<Aseprite> Aseprite::read(std::string bytes, std::string name) {
    return attempt([&] {
        auto artwork = std::make_shared<aseprite::Artwork>(std::move(bytes), std::move(name));
        read_artwork(*artwork);
        return Aseprite(std::move(artwork));
    });
}

Result<Aseprite> Aseprite::load(const File& file) {
    return file.read().and_then([&](std::string bytes) { return read(std::move(bytes), file.display()); });
}

Size Aseprite::size() const { return artwork_->size; }
const std::vector<Time>& Aseprite::durations() const { return artwork_->durations; }
const std::vector<Aseprite::Tag>& Aseprite::tags() const { return artwork_->tags; }

const Aseprite::Tag* Aseprite::tag(std::string_view name) const {
    const auto found = std::ranges::find(tags(), name, &Tag::name);
    return found == tags().end() ? nullptr : &*found;
}

std::size_t Aseprite::frame_at(const Tag& tag, Time time) const {
    const std::size_t length = tag.last - tag.first + 1;
    if (length == 1) return tag.first;
    const bool bounces = tag.direction == Direction::ping_pong || tag.direction == Direction::ping_pong_reverse;
    const bool backwards = tag.direction == Direction::reverse || tag.direction == Direction::ping_pong_reverse;
    // The frame at a turn shows once, not twice.
    const std::size_t steps = bounces ? 2 * (length - 1) : length;
    const auto frame_of = [&](std::size_t step) {
        const std::size_t along = step % steps < length ? step % steps : steps - step % steps;
        return backwards ? tag.last - along : tag.first + along;
    };
    Time cycle{};
    for (std::size_t step = 0; step < steps; ++step) cycle += durations()[frame_of(step)];

    time = std::max(time, Time{});
    auto step = static_cast<std::size_t>(time / cycle) * steps;
    for (time %= cycle; time >= durations()[frame_of(step)]; ++step) time -= durations()[frame_of(step)];
    const std::size_t last_step = bounces ? tag.repeats * (length - 1) : tag.repeats * length - 1;
    return frame_of(tag.repeats == 0 ? step : std::min(step, last_step));
}

Result<Image> Aseprite::frame(std::size_t index) const {
    if (index >= durations().size())
        return fail("usage", {artwork_->name},
                    fmt::format("there is no frame {} among {}", index, counted(durations().size(), "frame")));
    return attempt([&] { return flatten(*artwork_, index, 1, 1); });
}

Result<Image> Aseprite::sheet() const {
    return attempt([&] { return flatten(*artwork_, 0, durations().size(), columns_for_square(durations().size())); });
}

Size Aseprite::sheet_size() const {
    const int columns = columns_for_square(durations().size());
    return {columns * size().width, ceil_div(static_cast<int>(durations().size()), columns) * size().height};
}

}  // namespace tw
