// A game's interface: a tree of panels, images, labels and buttons with anchored layouts.
//
//     tw::Interface ui;
//     auto& retry = ui.add<tw::Button>(tw::Layout::preset(tw::Preset::center, {80, 18}), "Try again");
//     ui.update(input);  // on each step; a script can `co_await retry.pressed`
//     ui.draw(list);     // on each frame
#pragma once

#include <memory>
#include <vector>

#include <tilewright/game/input.hpp>
#include <tilewright/game/layout.hpp>
#include <tilewright/game/script.hpp>
#include <tilewright/game/text_sprite.hpp>

namespace tw {

/// By itself it shows nothing and only places its children.
class Widget {
public:
    explicit Widget(const Layout& place = Layout::preset(Preset::full_rect));
    Widget(const Widget&) = delete;
    Widget& operator=(const Widget&) = delete;
    virtual ~Widget();

    /// Makes a child, in front of the others. The reference lasts until it is removed.
    template <class W, class... Arguments>
    W& add(const Layout& place, Arguments&&... arguments) {
        // std::make_unique would be compiled again for each kind of widget and each list of arguments.
        return static_cast<W&>(adopt(std::unique_ptr<Widget>(new W(place, std::forward<Arguments>(arguments)...))));
    }
    void remove(const Widget& child);
    const std::vector<std::unique_ptr<Widget>>& children() const { return children_; }

    /// Places this widget in its parent's area, and its children in its own.
    void arrange(Rect parent);
    /// As last arranged.
    Rect area() const { return area_; }
    /// The frontmost visible widget there that takes the pointer; null if none does.
    Widget* hit(Point point);

    Layout layout;
    bool visible = true;
    bool takes_pointer = false;  ///< Panels and buttons do.

protected:
    /// The least room that its content needs, when the layout offers `width`.
    virtual Size content_size(int /*width*/) { return {}; }
    /// Behind its children, and in front of them.
    virtual void paint(DrawList& /*list*/) const {}
    virtual void paint_over(DrawList& /*list*/) const {}
    void paint_all(DrawList& list) const;

private:
    Widget& adopt(std::unique_ptr<Widget> child);

    Rect area_;
    std::vector<std::unique_ptr<Widget>> children_;
};

/// A filled rectangle with a border of one pixel and clipped corners.
struct Box {
    Color fill = Color::rgb(0x1d1b33, 235);
    Color border = Color::rgb(0x6f6aa8);

    void draw(DrawList& list, Rect area) const;
};

class Panel : public Widget {
public:
    explicit Panel(const Layout& place, Box look = {});

    Box box;

protected:
    void paint(DrawList& list) const override;
};

/// Shows a picture in the middle of its area, enlarged by the greatest whole number that fits.
class ImageBox : public Widget {
public:
    ImageBox(const Layout& place, const Image& image) : Widget(place), stamp(image) {}

    Stamp stamp;
    Color tint = white;

protected:
    Size content_size(int /*width*/) override { return stamp.size(); }
    void paint(DrawList& list) const override;
};

class Label : public Widget {
public:
    Label(const Layout& place, std::string words, Lettering lettering = {});

    TextSprite text;
    Vec2 anchor;         ///< Where the text lies in spare room, from 0,0 to 1,1. At first as the layout grows.
    bool wraps = false;  ///< Breaks lines at the layout's width instead of growing wider.

protected:
    Size content_size(int width) override;
    void paint(DrawList& list) const override;
};

class Button : public Widget {
public:
    Button(const Layout& place, std::string words, Lettering lettering = {});

    /// Under the pointer, or chosen with the keyboard or the gamepad.
    bool is_focused() const { return focused_; }

    TextSprite text;
    Box box{Color::rgb(0x38346b), Color::rgb(0x8580c4)};
    Box focused_box{Color::rgb(0x514aa0), Color::rgb(0xffe08a)};
    bool enabled = true;
    Signal<> pressed;

protected:
    Size content_size(int width) override;
    void paint(DrawList& list) const override;

    void paint_over(DrawList& list) const override;

private:
    friend class Interface;
    bool focused_ = false;
    bool held_ = false;
    bool was_given_focus_ = false;
};

/// The root, which fills the screen. A click presses a button; so do Tab, Up and Down with Enter, and a gamepad.
class Interface : public Widget {
public:
    /// Emits `pressed`, and gives true if the pointer is on the interface, so that the world should ignore it.
    /// The key that presses a button is taken from the input, so call this before reading any.
    bool update(const Input& input);
    /// It keeps the focus until another button gets it, or it is hidden or disabled during an `update`.
    void focus(Button& button);
    void draw(DrawList& list);

private:
    void collect_buttons(const Widget& parent, bool shown);
    void move_focus(int by);

    std::vector<Button*> buttons_;  ///< Those that can be pressed; good only during `update`.
};

}  // namespace tw
