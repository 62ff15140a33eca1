// A hex battle. Its rules are scripts that read from top to bottom: a dialogue with a choice, turns, and attacks that a
// death cuts short. board.hpp has the island, and hud.hpp the interface.
#include <numbers>

#include <fmt/format.h>

#include <tilewright/game/arrow.hpp>
#include <tilewright/game/together.hpp>
#include <tilewright/sdl/launch.hpp>

#include "hud.hpp"

namespace tactics {

namespace {

using namespace std::chrono_literals;

class Tactics : public tw::Game {
public:
    Tactics() { scripts_.start(story()); }

    void update(const tw::Input& input, const tw::Clock& clock) override {
        board_.fit(input.screen());
        pointer_ = input.pointer();
        scheduler_.advance_to(clock.now());

        hud_.end_turn.enabled = takes_orders();
        for (tw::Button* card : hud_.card_buttons) card->enabled = takes_orders() && energy_ >= card_cost;
        const bool on_interface = hud_.root.update(input);
        if (input.pressed(tw::Key::mouse_left) && !on_interface) clicked_.emit(pointed_cell());
        if (input.pressed(tw::Key::mouse_right)) aimed_.reset();

        hud_.life.text.set(fmt::format("Life {}/{}", hero_.life, hero_.stats.life));
        hud_.energy.text.set(fmt::format("Energy {}", energy_));
        hud_.hint.text.set(hint());
    }

    void draw(tw::DrawList& list, const tw::Clock& clock) override {
        board_.draw(list, clock.now(), takes_orders() ? marks() : std::vector<Mark>());
        hud_.root.draw(list);
        if (!aimed_) return;
        const tw::Rect card = hud_.card_buttons[*aimed_]->area();
        tw::Arrow{.count = 13, .tail_scale = 0.55, .even = true}.draw(
            list, {card.x + card.width / 2.0, 1.0 * card.y}, to_vec2(pointer_), board_.art.stamp({arrow_body}),
            board_.art.stamp({arrow_head}), target_at(pointed_cell()) ? tw::Color::rgb(0xffd84d) : tw::white);
    }

    std::string status() const override {
        return fmt::format("{}: knight {}, imp {}, ogre {} after {} blows", outcome_, hero_.life, imp_.life, ogre_.life,
                           blows_);
    }

private:
    tw::Script<> story() {
        while (true) {
            board_.reset();
            outcome_ = "playing";
            co_await parley();
            hud_.hand.visible = true;
            // The last death ends the battle wherever it has got to, even in the middle of a blow.
            co_await tw::first_of(take_turns(), decided_);
            hud_.hand.visible = false;
            for (Unit& unit : board_.units) unit.feet = board_.feet_at(unit.cell);
            co_await tw::wait(900ms);
            outcome_ = hero_.life > 0 ? "won" : "lost";
            hud_.verdict.text.set(hero_.life > 0 ? "Victory!" : "Defeat");
            hud_.ending.visible = true;
            co_await hud_.again.pressed;
            hud_.ending.visible = false;
        }
    }

    tw::Script<> parley() {
        hud_.dialogue.visible = true;
        co_await say("This is my island, little knight. Pay the toll in blood, and I will send my imp home.");
        hud_.answers.visible = true;
        const bool pays = (co_await tw::first_of(hud_.pay.pressed, hud_.refuse.pressed)).index() == 0;
        if (pays) {
            change_life(hero_, -5);
            imp_.life = 0;
            scripts_.start(fade_out(imp_));
        }
        co_await say(pays ? "Off you go, imp. I never said that I would leave too!" : "Then mind my thorns!");
        co_await tw::wait(900ms);
        hud_.dialogue.visible = false;
    }

    tw::Script<> say(std::string_view words) {
        hud_.answers.visible = false;
        for (std::size_t shown = 1; shown <= words.size(); ++shown) {
            hud_.speech.text.set(words.substr(0, shown));
            co_await tw::wait(18ms);
        }
    }

    tw::Script<> take_turns() {
        while (true) {
            co_await heros_turn();
            for (Unit* foe : {&imp_, &ogre_})
                if (foe->life > 0) co_await foes_turn(*foe);
        }
    }

    tw::Script<> heros_turn() {
        const auto& buttons = hud_.card_buttons;
        for (energy_ = 4; energy_ > 0;) {
            steps_ = board_.distances(hero_);
            const auto order = co_await tw::first_of(buttons[0]->pressed, buttons[1]->pressed, buttons[2]->pressed,
                                                     clicked_, hud_.end_turn.pressed);
            if (order.index() < cards.size())
                aimed_ = aimed_ == order.index() ? std::nullopt : std::optional(order.index());
            else if (order.index() == cards.size())
                co_await act_on(std::get<tw::Cell>(order));
            else
                energy_ = 0;
        }
        aimed_.reset();
    }

    tw::Script<> act_on(tw::Cell cell) {
        if (Unit* target = target_at(cell)) {
            const Art card = cards[*std::exchange(aimed_, std::nullopt)].art;
            energy_ -= card_cost;
            if (card == sword) co_await tw::first_of(flurry(*target), target->died);
            if (card == flame) co_await shoot(hero_, *target, 3);
            if (card == heart) change_life(hero_, 3);
            hero_.feet = board_.feet_at(hero_.cell);
            co_await tw::wait(300ms);
        } else if (!aimed_ && steps_.distance(cell).value_or(tw::no_limit) <= energy_) {
            const std::vector<tw::Cell> route = steps_.route(cell);
            for (std::size_t i = 1; i < route.size(); ++i, --energy_) co_await step(hero_, route[i]);
        }
    }

    tw::Script<> foes_turn(Unit& foe) {
        const auto is_in_range = [&] { return distance(board_.grid(), foe.cell, hero_.cell) <= foe.stats.range; };
        const std::vector<tw::Cell> route = board_.distances(foe, &hero_).route(hero_.cell);
        for (std::size_t i = 1; i <= 2 && i < route.size() && !is_in_range(); ++i) co_await step(foe, route[i]);
        if (is_in_range() && foe.stats.range > 1)
            co_await shoot(foe, hero_, foe.stats.damage);
        else if (is_in_range())
            co_await strike(foe, hero_, foe.stats.damage);
        co_await tw::wait(250ms);
    }

    /// It never asks whether anyone still lives: whoever awaits it races it against their deaths.
    tw::Script<> flurry(Unit& target) {
        for (int i = 0; i < 3; ++i) {
            ++blows_;
            co_await strike(hero_, target, 2);
            if (target.stats.thorns > 0) change_life(hero_, -target.stats.thorns);
        }
    }

    tw::Script<> strike(Unit& attacker, Unit& target, int damage) {
        const tw::Vec2 home = attacker.feet;
        co_await slide(attacker, home + (target.feet - home) * 0.5, 110ms);
        change_life(target, -damage);
        co_await slide(attacker, home, 180ms);
        attacker.faces_left = target.feet.x < home.x;
    }

    tw::Script<> shoot(Unit& attacker, Unit& target, int damage) {
        const tw::Vec2 way = target.feet - attacker.feet;
        const double angle = std::atan2(way.y, way.x) * 180 / std::numbers::pi;
        attacker.faces_left = way.x < 0;
        co_await tw::tween(350ms, [&](double t) {
            board_.missile = {
                .position = attacker.feet + way * t - tw::Vec2{0, 9}, .pivot = {12, 12}, .rotation = angle};
        });
        board_.missile.reset();
        change_life(target, -damage);
    }

    tw::Script<> step(Unit& unit, tw::Cell to) {
        unit.cell = to;
        unit.faces_left = board_.feet_at(to).x < unit.feet.x;
        return slide(unit, board_.feet_at(to), 170ms);
    }

    static tw::Script<> slide(Unit& unit, tw::Vec2 to, tw::Time duration) {
        return tw::tween(duration, [&unit, from = unit.feet, to](double t) { unit.feet = from + (to - from) * t; });
    }

    static tw::Script<> fade_out(Unit& unit) {
        return tw::tween(700ms, [&unit](double t) { unit.opacity = 1 - t * t; });
    }

    void change_life(Unit& unit, int by) {
        unit.life = std::clamp(unit.life + by, 0, unit.stats.life);
        unit.note.set(fmt::format("{:+}", by));
        unit.flash.set("color", by < 0 ? tw::white : tw::Color::rgb(0xa5dc62));
        scripts_.start(tw::tween(600ms, [&unit](double t) {
            unit.flash.set("amount", t < 0.2 ? 1.0 : (t < 0.3 ? 0.5 : 0.0));
            unit.note_risen = t;
        }));
        if (unit.life > 0) return;
        scripts_.start(fade_out(unit));
        if (hero_.life == 0 || imp_.life + ogre_.life == 0) decided_.emit();
        unit.died.emit();
    }

    bool takes_orders() const { return clicked_.is_awaited(); }
    tw::Cell pointed_cell() const { return board_.grid().cell_at(board_.camera.to_world(pointer_)); }

    /// Whom the aimed card can be played on.
    Unit* target_at(tw::Cell cell) {
        if (!aimed_) return nullptr;
        const int range = cards[*aimed_].range;
        const int away = distance(board_.grid(), hero_.cell, cell);
        return away <= range && (away > 0 || range == 0) ? board_.unit_at(cell) : nullptr;
    }

    /// While a card is aimed, its range as the crow flies; otherwise the steps to each cell.
    std::vector<Mark> marks() const {
        std::vector<Mark> result;
        if (aimed_) {
            for (const tw::Cell cell : tw::range(board_.grid(), hero_.cell, cards[*aimed_].range))
                if (board_.is_land(cell))
                    result.push_back({cell, distance(board_.grid(), hero_.cell, cell), tw::Color::rgb(0xffb070)});
            return result;
        }
        for (const tw::Cell cell : steps_.cells().subspan(1)) {
            const auto steps = static_cast<int>(*steps_.distance(cell));
            const tw::Color light = cell == pointed_cell() ? tw::Color::rgb(0xffe040) : tw::Color::rgb(0xffffff, 150);
            result.push_back({cell, steps, steps <= energy_ ? light : tw::Color{}});
        }
        return result;
    }

    const char* hint() const {
        if (!takes_orders()) return "";
        if (!aimed_) return "Click a cell to walk, or a card to aim it";
        return cards[*aimed_].range == 0 ? "Click your knight. Right click cancels"
                                         : "Click a foe in range. Right click cancels";
    }

    Board board_;
    Hud hud_{board_.art};
    Unit& hero_ = board_.units[0];
    Unit& imp_ = board_.units[1];
    Unit& ogre_ = board_.units[2];

    int energy_ = 0;
    int blows_ = 0;
    tw::Field steps_;
    std::optional<std::size_t> aimed_;  // The index of a card.
    tw::Point pointer_;
    std::string outcome_;

    tw::Signal<tw::Cell> clicked_;
    tw::Signal<> decided_;
    tw::Scheduler scheduler_;
    tw::Scripts scripts_{scheduler_};  // Last, so that the scripts end before what they use.
};

}  // namespace

}  // namespace tactics

int main(int argc, char** argv) {
    return tw::launch<tactics::Tactics>(
        argc, argv, {.title = "Tactics", .screen = {320, 200}, .fit = tw::ScreenFit::expand},
        "Beat the ogre. Click a cell to walk; click a card, then its target, to play it.");
}
