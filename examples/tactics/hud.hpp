// The interface. Everything hangs from an edge or the middle of the screen, so it survives any resizing.
#pragma once

#include <array>

#include <tilewright/game/widgets.hpp>

#include "board.hpp"

namespace tactics {

struct Card {
    const char* name;
    const char* effect;
    Art art;
    int range;
};

inline constexpr int card_cost = 2;
inline constexpr std::array<Card, 3> cards{
    {{"Flurry", "3 hits of 2", sword, 1}, {"Firebolt", "3 from afar", flame, 4}, {"Mend", "+3 life", heart, 0}}};

struct Hud {
    using Layout = tw::Layout;
    using Preset = tw::Preset;

    explicit Hud(const tw::SpriteSheet& art) {
        const tw::Lettering pale{.style = {.color = tw::Color::rgb(0xc2cbe0)}};
        for (int i = 0; i < 3; ++i) {
            auto& card =
                hand.add<tw::Button>(Layout::preset(Preset::center_bottom, {58, 46}, 3).moved({(i - 1) * 61.0, 0}), "");
            card.add<tw::ImageBox>(Layout::preset(Preset::center_top).moved({0, -1}), art.picture({cards[i].art}));
            card.add<tw::Label>(Layout::preset(Preset::center_bottom, {}, 14), cards[i].name);
            card.add<tw::Label>(Layout::preset(Preset::center_bottom, {}, 3), cards[i].effect, pale);
            card.add<tw::Label>(Layout::preset(Preset::top_left, {}, 3), std::to_string(card_cost), gold);
            card_buttons[i] = &card;
        }
        dialogue.add<tw::ImageBox>(Layout::preset(Preset::center_left, {48, 48}, 3), art.picture({ogre}));
        speech.wraps = true;
        hand.visible = dialogue.visible = ending.visible = false;
    }

    tw::Lettering gold{.style = {.color = tw::Color::rgb(0xffd84d)}};
    tw::Interface root;
    tw::Panel& bar = root.add<tw::Panel>(Layout{{0, 0, 1, 0}, {-1, -1, 1, 15}});
    tw::Label& life = bar.add<tw::Label>(Layout::preset(Preset::center_left, {}, 6), "");
    tw::Label& hint = bar.add<tw::Label>(Layout::preset(Preset::center_right, {}, 6), "");

    tw::Widget& hand = root.add<tw::Widget>(Layout::preset(Preset::full_rect));
    std::array<tw::Button*, 3> card_buttons{};
    tw::Panel& purse = hand.add<tw::Panel>(Layout::preset(Preset::bottom_left, {58, 18}, 3));
    tw::Label& energy = purse.add<tw::Label>(Layout::preset(Preset::center), "", gold);
    tw::Button& end_turn = hand.add<tw::Button>(Layout::preset(Preset::bottom_right, {58, 18}, 3), "End turn");

    tw::Panel& dialogue = root.add<tw::Panel>(Layout{{0.5, 1, 0.5, 1}, {-157, -57, 157, -3}});
    tw::Label& speech = dialogue.add<tw::Label>(Layout{{0, 0, 1, 0}, {56, 6, -6, 28}}, "");
    tw::Widget& answers = dialogue.add<tw::Widget>(Layout{{0, 1, 1, 1}, {56, -22, -6, -5}});
    tw::Button& pay = answers.add<tw::Button>(Layout{{0, 0, 0.5, 1}, {0, 0, -2, 0}}, "Pay the toll (5 life)");
    tw::Button& refuse = answers.add<tw::Button>(Layout{{0.5, 0, 1, 1}, {2, 0, 0, 0}}, "Never!");

    tw::Panel& ending = root.add<tw::Panel>(Layout::preset(Preset::center_bottom, {130, 52}, 3));
    tw::Label& verdict = ending.add<tw::Label>(Layout::preset(Preset::center_top, {}, 4), "",
                                               tw::Lettering{.style = gold.style, .scale = 2});
    tw::Button& again = ending.add<tw::Button>(Layout::preset(Preset::center_bottom, {80, 18}, 6), "Play again");
};

}  // namespace tactics
