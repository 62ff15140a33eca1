#include <tilewright/game/widgets.hpp>

namespace tw {

namespace {

Point point_in(Rect area, Vec2 share) { return area.origin() + floored({area.width * share.x, area.height * share.y}); }

}  // namespace

Widget::Widget(const Layout& place) : layout(place) {}

Widget::~Widget() = default;

Widget& Widget::adopt(std::unique_ptr<Widget> child) { return *children_.emplace_back(std::move(child)); }

void Widget::remove(const Widget& child) {
    std::erase_if(children_, [&](const auto& owned) { return owned.get() == &child; });
}

void Widget::arrange(Rect parent) {
    area_ = layout.place(parent, content_size(layout.place(parent).width));
    for (const auto& child : children_) child->arrange(area_);
}

Widget* Widget::hit(Point point) {
    if (!visible) return nullptr;
    for (std::size_t i = children_.size(); i-- > 0;)
        if (Widget* found = children_[i]->hit(point)) return found;
    return takes_pointer && area_.contains(point) ? this : nullptr;
}

void Widget::paint_all(DrawList& list) const {
    if (!visible) return;
    paint(list);
    for (const auto& child : children_) child->paint_all(list);
    paint_over(list);
}

void Box::draw(DrawList& list, Rect area) const {
    const Rect inside = area.grown(-1);
    const Color edge = border.a > 0 ? border : fill;
    list.add_fill(inside, fill);
    for (const int y : {area.y, inside.bottom()}) list.add_fill({inside.x, y, inside.width, 1}, edge);
    for (const int x : {area.x, inside.right()}) list.add_fill({x, inside.y, 1, inside.height}, edge);
}

Panel::Panel(const Layout& place, Box look) : Widget(place), box(look) { takes_pointer = true; }

void Panel::paint(DrawList& list) const { box.draw(list, area()); }

void ImageBox::paint(DrawList& list) const {
    const Size size = stamp.size();
    if (size.empty()) return;
    const int scale = std::max(1, std::min(area().width / size.width, area().height / size.height));
    const Point corner = point_in(area(), {0.5, 0.5}) - Point{size.width * scale / 2, size.height * scale / 2};
    list.add(stamp, Pose{.position = to_vec2(corner), .scale = to_vec2({scale, scale})}.transform(), tint);
}

Label::Label(const Layout& place, std::string words, Lettering lettering)
    : Widget(place), text(std::move(lettering), std::move(words)), anchor(place.grow) {}

Size Label::content_size(int width) {
    text.wrap_at(wraps ? width : 0);
    return text.size();
}

void Label::paint(DrawList& list) const { text.draw(list, point_in(area(), anchor), anchor); }

Button::Button(const Layout& place, std::string words, Lettering lettering)
    : Widget(place), text(std::move(lettering), std::move(words)) {
    takes_pointer = true;
}

Size Button::content_size(int /*width*/) { return {text.size().width + 10, text.size().height + 4}; }

void Button::paint(DrawList& list) const {
    const Rect shown = area().moved({0, held_ && focused_ ? 1 : 0});
    (focused_ ? focused_box : box).draw(list, shown);
    text.draw(list, point_in(shown, {0.5, 0.5}), {0.5, 0.5});
}

void Button::paint_over(DrawList& list) const {
    if (!enabled) Box{Color::rgb(0x14121f, 140), {}}.draw(list, area());
}

void Interface::collect_buttons(const Widget& parent, bool shown) {
    for (const auto& child : parent.children()) {
        if (auto* button = dynamic_cast<Button*>(child.get())) {
            if (shown && button->visible && button->enabled)
                buttons_.push_back(button);
            else
                button->focused_ = button->held_ = false;
        }
        collect_buttons(*child, shown && child->visible);
    }
}

void Interface::move_focus(int by) {
    if (buttons_.empty()) return;
    const auto count = std::ssize(buttons_);
    const auto current = std::ranges::find_if(buttons_, &Button::is_focused) - buttons_.begin();
    const auto next = current == count ? (by > 0 ? 0 : count - 1) : floor_mod(current + by, count);
    for (Button* button : buttons_) button->focused_ = button == buttons_[next];
}

void Interface::focus(Button& button) {
    buttons_.clear();
    collect_buttons(*this, visible);
    for (Button* other : buttons_) other->focused_ = false;
    button.focused_ = button.was_given_focus_ = true;
}

bool Interface::update(const Input& input) {
    arrange(Rect::at({}, input.screen()));
    buttons_.clear();
    collect_buttons(*this, visible);
    if (input.pressed(Key::tab)) move_focus(input.held(Key::shift) ? -1 : 1);
    if (input.pressed(Key::down, Key::pad_down)) move_focus(1);
    if (input.pressed(Key::up, Key::pad_up)) move_focus(-1);

    const Widget* const pointed = hit(input.pointer());
    const bool points_at_button = std::ranges::contains(buttons_, pointed);
    Button* chosen = nullptr;
    for (Button* button : buttons_) {
        button->was_given_focus_ = button->was_given_focus_ && button->focused_;
        if ((input.pointer_moved() || input.pressed(Key::mouse_left)) &&
            (points_at_button || !button->was_given_focus_))
            button->focused_ = button == pointed;
        if (input.pressed(Key::mouse_left)) button->held_ = button == pointed;
        // As on a desktop, a press that is dragged off the button does not count.
        if (input.released(Key::mouse_left) && std::exchange(button->held_, false) && button == pointed)
            chosen = button;
        if (button->focused_ && (input.take(Key::enter) || input.take(Key::pad_a))) chosen = button;
    }
    // Last of all, because whoever waits for it may remove any widget.
    if (chosen) chosen->pressed.emit();
    return pointed != nullptr;
}

void Interface::draw(DrawList& list) {
    arrange(list.area());
    list.set_state(list.area());
    paint_all(list);
}

}  // namespace tw
