// What the player does, step by step, and recordings of it. Nothing here needs a window.
#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/core/finding.hpp>

namespace tw {

/// Keys, mouse buttons and gamepad buttons. Letters are named for their place on a US keyboard.
// clang-format off
enum class Key : std::uint8_t {
    a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0,
    enter, escape, backspace, tab, space,
    f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    right, left, down, up, shift, control, alt,
    mouse_left, mouse_middle, mouse_right, wheel_up, wheel_down,
    pad_a, pad_b, pad_x, pad_y, pad_back, pad_guide, pad_start, pad_left_stick, pad_right_stick,
    pad_left_shoulder, pad_right_shoulder, pad_up, pad_down, pad_left, pad_right,
};
// clang-format on
inline constexpr std::size_t key_count = static_cast<std::size_t>(Key::pad_right) + 1;

/// The enumerator's own name, and back.
std::string_view to_string(Key key);
std::optional<Key> parse_key(std::string_view name);

struct InputEvent {
    enum class Kind : std::uint8_t { press, release, pointer, stick, screen };
    Kind kind = Kind::press;
    Key key = Key::a;
    Point value;  ///< The pointer's place, the stick's tilt in hundredths, or the screen's size.

    friend bool operator==(const InputEvent&, const InputEvent&) = default;
};

/// The state of all devices during one step of the game.
class Input {
public:
    /// Whether any of the keys is down. A tap shorter than a step is still held for that one step.
    template <class... Keys>
    bool held(Keys... keys) const {
        return (((held_[index(keys)] || pressed_[index(keys)]) && !taken_[index(keys)]) || ...);
    }
    /// Whether any went down, or up, since the step before.
    template <class... Keys>
    bool pressed(Keys... keys) const {
        return ((pressed_[index(keys)] && !taken_[index(keys)]) || ...);
    }
    template <class... Keys>
    bool released(Keys... keys) const {
        return ((released_[index(keys)] && !taken_[index(keys)]) || ...);
    }
    /// Whether the key went down. If so, nobody else hears of it until it goes down again.
    bool take(Key key) const;

    /// -1, 0 or 1 on each axis, from the arrows, WASD, the pad's cross and its stick.
    Point direction() const;
    /// The gamepad's left stick, from -1 to 1.
    Vec2 stick() const { return to_vec2(stick_) * 0.01; }
    /// In the screen's pixels.
    Point pointer() const { return pointer_; }
    bool pointer_moved() const { return pointer_moved_; }
    /// The size of the game's screen. It is input like any other, so a replay lays out its interface alike.
    Size screen() const { return screen_; }

    void apply(const InputEvent& event);
    /// Forgets what was only news for the step that has ended.
    void end_step();

private:
    static std::size_t index(Key key) { return static_cast<std::size_t>(key); }

    std::bitset<key_count> held_;
    std::bitset<key_count> pressed_;
    std::bitset<key_count> released_;
    mutable std::bitset<key_count> taken_;  ///< Games are given their input as a constant.
    Point pointer_{-1, -1};
    bool pointer_moved_ = false;
    Point stick_;
    Size screen_;
};

/// Input as text, an event to a line after the number of its step:
///
///     12 press right
///     40 release right
///     41 pointer 120,88
struct Recording {
    struct Entry {
        std::int64_t step = 0;
        InputEvent event;

        friend bool operator==(const Entry&, const Entry&) = default;
    };
    std::vector<Entry> entries;  ///< In order of their steps.

    /// `#` starts a comment. `file` is for messages.
    [[nodiscard]] static Result<Recording> parse(std::string_view text, const std::string& file);
    std::string text() const;
};

}  // namespace tw
