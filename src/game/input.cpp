#include <tilewright/game/input.hpp>

#include <array>
#include <map>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/core/text.hpp>

namespace tw {

namespace {

const std::vector<std::string_view>& key_names() {
    static const std::vector<std::string_view> names = split(
        "a b c d e f g h i j k l m n o p q r s t u v w x y z "
        "digit_1 digit_2 digit_3 digit_4 digit_5 digit_6 digit_7 digit_8 digit_9 digit_0 "
        "enter escape backspace tab space f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 right left down up shift control alt "
        "mouse_left mouse_middle mouse_right wheel_up wheel_down "
        "pad_a pad_b pad_x pad_y pad_back pad_guide pad_start pad_left_stick pad_right_stick "
        "pad_left_shoulder pad_right_shoulder pad_up pad_down pad_left pad_right",
        ' ');
    return names;
}

constexpr std::array<std::string_view, 5> event_names{"press", "release", "pointer", "stick", "screen"};

bool names_a_key(InputEvent::Kind kind) { return kind == InputEvent::Kind::press || kind == InputEvent::Kind::release; }

/// Takes the first word off the line.
std::string_view take_word(std::string_view& line) {
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    line = trim(line.substr(word.size()));
    return word;
}

std::optional<Recording::Entry> parse_entry(std::string_view line) {
    const auto step = parse_number<std::int64_t>(take_word(line));
    const auto kind = std::ranges::find(event_names, fold_case(take_word(line))) - event_names.begin();
    if (!step || *step < 0 || kind == std::ssize(event_names)) return std::nullopt;
    InputEvent event{.kind = static_cast<InputEvent::Kind>(kind)};
    if (names_a_key(event.kind)) {
        const auto key = parse_key(line);
        if (!key) return std::nullopt;
        event.key = *key;
        return Recording::Entry{*step, event};
    }
    const std::optional<Point> value = parse_pair<Point>(line, ',');
    const int least = event.kind == InputEvent::Kind::screen ? 1 : -limits::tile_side;
    if (!value || std::min(value->x, value->y) < least || std::max(value->x, value->y) > limits::tile_side / 2)
        return std::nullopt;
    event.value = *value;
    return Recording::Entry{*step, event};
}

}  // namespace

std::string_view to_string(Key key) { return key_names()[static_cast<std::size_t>(key)]; }

std::optional<Key> parse_key(std::string_view name) {
    const auto found = std::ranges::find(key_names(), fold_case(name));
    if (found == key_names().end()) return std::nullopt;
    return static_cast<Key>(found - key_names().begin());
}

Point Input::direction() const {
    constexpr int tilted = 40;
    const auto axis = [](bool less, bool more) { return static_cast<int>(more) - static_cast<int>(less); };
    return {axis(held(Key::left, Key::a, Key::pad_left) || stick_.x < -tilted,
                 held(Key::right, Key::d, Key::pad_right) || stick_.x > tilted),
            axis(held(Key::up, Key::w, Key::pad_up) || stick_.y < -tilted,
                 held(Key::down, Key::s, Key::pad_down) || stick_.y > tilted)};
}

bool Input::take(Key key) const {
    if (!pressed(key)) return false;
    taken_.set(index(key));
    return true;
}

void Input::apply(const InputEvent& event) {
    const std::size_t key = index(event.key);
    switch (event.kind) {
        case InputEvent::Kind::press:
            if (!held_[key]) {
                pressed_.set(key);
                taken_.reset(key);
            }
            held_.set(key);
            break;
        case InputEvent::Kind::release:
            if (held_[key]) released_.set(key);
            held_.reset(key);
            break;
        case InputEvent::Kind::pointer:
            pointer_moved_ = pointer_moved_ || pointer_ != event.value;
            pointer_ = event.value;
            break;
        case InputEvent::Kind::stick: stick_ = event.value; break;
        case InputEvent::Kind::screen: screen_ = {event.value.x, event.value.y}; break;
    }
}

void Input::end_step() {
    pressed_.reset();
    released_.reset();
    pointer_moved_ = false;
}

Result<Recording> Recording::parse(std::string_view text, const std::string& file) {
    std::multimap<std::int64_t, InputEvent> events;
    int number = 0;
    for (std::string_view line : split_lines(text)) {
        ++number;
        line = trim(line.substr(0, line.find('#')));
        if (line.empty()) continue;
        const auto entry = parse_entry(line);
        if (!entry)
            return fail("bad-recording", {file, number},
                        fmt::format("\"{}\" is not an input event", line.substr(0, 60)),
                        R"(Lines read like "12 press right", "40 release right" or "41 pointer 120,88".)");
        events.emplace(entry->step, entry->event);
    }
    Recording recording;
    for (const auto& [step, event] : events) recording.entries.push_back({step, event});
    return recording;
}

std::string Recording::text() const {
    std::string result;
    for (const auto& [step, event] : entries)
        result += fmt::format("{} {} {}\n", step, event_names[static_cast<std::size_t>(event.kind)],
                              names_a_key(event.kind) ? std::string(to_string(event.key))
                                                      : fmt::format("{},{}", event.value.x, event.value.y));
    return result;
}

}  // namespace tw
