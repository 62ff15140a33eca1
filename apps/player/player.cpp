#include "player.hpp"

#include <fmt/format.h>

#include <tilewright/game/walker.hpp>
#include <tilewright/game/widgets.hpp>

#include "input.hpp"
#include "output.hpp"

namespace tw::player {

namespace {

constexpr Color mark_color = Color::rgb(0xffe066);

/// The middle of the cell to start in. A transfer goes where it says, even into a wall, as in the map's own game.
Vec2 starting_point(const Document& document, const Passage& passage, const Start& start, bool is_transfer) {
    if (start.cell) {
        const Cell cell = passage.origin() + *start.cell;
        if (!is_transfer || !passage.at(cell).inside)
            cli::require_in(document, passage.check_standing(cell, "the start"));
        return passage.grid().center(cell);
    }
    const auto cell = starting_cell(document.map(), passage, start.room);
    if (!cell)
        refuse("no-open-cell", {document.file().display()}, "there is no cell to stand in",
               "Say what can be walked on with --open, or try --no-defaults.");
    return passage.grid().center(*cell);
}

/// Among the sorted tiles, or else in front of the last layer of cells.
int pass_for_hero(const Map& map) {
    int pass = 0;
    for (const Layer& layer : map.layers)
        if (layer.cells() && layer.visible) pass = std::max(pass, layer.pass);
    return map.sorted_pass.value_or(pass);
}

}  // namespace

Player::Player(std::unique_ptr<Loader> loader, DocumentPtr document, const Start& start, PassageOptions movement,
               std::optional<bool> side_view)
    : loader_(std::move(loader)), movement_(std::move(movement)), side_view_(side_view) {
    enter(std::move(document), start, false);
}

void Player::enter(DocumentPtr document, const Start& start, bool is_transfer) {
    // With no document, the transfer leads back to the first map.
    Document& next = document ? *document : *(is_home_ ? here_ : home_).document;
    require(expect_map(next));
    if (document) cli::report(next.findings());
    bool& side_view = next.map().movement.side_view;
    side_view = side_view_.value_or(side_view);

    const auto passage_of = [&](std::optional<std::size_t> room) {
        PassageOptions options = movement_;
        options.room = room;
        return cli::require_in(next, Passage::make(next.map(), options));
    };
    Passage passage = passage_of({});
    if (!is_transfer) cli::report(passage.findings());
    const Vec2 point = start.room ? starting_point(next, passage_of(start.room), start, is_transfer)
                                  : starting_point(next, passage, start, is_transfer);
    auto pilot = side_view ? side_view_pilot(next.map(), std::move(passage), movement_, point)
                           : top_down_pilot(next.map(), std::move(passage), point);

    if (is_home_) home_ = std::move(here_);
    is_home_ = !document || !is_transfer;
    here_ = {document ? std::move(document) : std::move(home_.document), std::move(pilot)};
    room_ = map().room_at(floored(here_.pilot->box().origin() + Vec2{1, 1}));
    hero_pass_ = pass_for_hero(map());
    camera_jumps_ = true;
    text_scale_ = 0;
    make_scene();
    say(room_ ? map().rooms[*room_].name : map().name);
}

void Player::follow(const Link& link) {
    const Result<> outcome = attempt([&] {
        const File& current = here_.document->file();
        const auto file = link.map.empty() ? current : current.parent().find(link.map);
        if (!file) refuse("missing-file", {current.display()}, fmt::format("{} is missing", link.map));
        const bool leads_home = file->identity() == (is_home_ ? here_ : home_).document->file().identity();
        enter(leads_home ? nullptr : require(loader_->open(*file)), {.cell = link.cell}, true);
    });
    if (outcome) return;
    if (said_ != outcome.error().message || message_for_ <= 0) cli::report(outcome.error());
    say(outcome.error().message);
}

void Player::make_scene() {
    scene_.reset();
    shown_ = map();
    // A figure at each spawn point would be taken for the hero.
    for (Layer& layer : shown_.layers)
        if (ObjectLayer* objects = layer.objects())
            for (Object& object : objects->objects)
                if (object.is_spawn) object.figure.clear();
    const auto room = map().movement.side_view ? room_ : std::nullopt;
    if (overlay_) {
        OverlayOptions options{.movement = movement_};
        options.movement.room = room;
        if (const auto added = add_overlay(shown_, *overlay_, options); !added) say(added.error().message);
    }
    scene_.emplace(shown_, SceneOptions{.room = room});
}

void Player::say(std::string_view message) {
    said_ = message;
    message_for_ = 2;
}

void Player::read_keys(const Input& input) {
    for (const auto& [key, overlay] : {std::pair{Key::c, Overlay::collision}, std::pair{Key::p, Overlay::passage},
                                       std::pair{Key::g, Overlay::grid}, std::pair{Key::o, Overlay::objects}}) {
        if (!input.pressed(key)) continue;
        overlay_ = overlay_ == overlay ? std::nullopt : std::optional(overlay);
        make_scene();
    }
    if (input.pressed(Key::mouse_left) && !here_.pilot->go_to(camera_.to_world(input.pointer())))
        say("No path leads there");
    const bool moves = input.direction() != Point{} || input.pressed(Key::mouse_left);
    if (moves && !std::exchange(has_moved_, true)) shows_help_ = false;
    if (input.pressed(Key::h, Key::f1, Key::pad_back)) shows_help_ = !shows_help_;
}

void Player::update(const Input& input, const Clock& clock) {
    message_for_ -= clock.step_seconds();
    read_keys(input);
    if (const Link* link = here_.pilot->update(input, clock.step_seconds())) follow(*link);

    const Vec2 middle = here_.pilot->box().center();
    if (const auto room = map().room_at(floored(middle)); room && room != room_) {
        room_ = room;
        if (map().movement.side_view) make_scene();
        say(map().rooms[*room].name);
    }

    const Movement& movement = map().movement;
    Rect bounds = room_ && movement.side_view ? map().rooms[*room_].area : map().canvas;
    constexpr int endless = 1 << 27;
    if (movement.wraps_x) bounds = {-endless, bounds.y, 2 * endless, bounds.height};
    if (movement.wraps_y) bounds = {bounds.x, -endless, bounds.width, 2 * endless};
    camera_.bounds = bounds;
    camera_.half_life = movement.side_view ? 0.08 : 0;
    if (std::exchange(camera_.size, input.screen()) != input.screen() || std::exchange(camera_jumps_, false))
        camera_.look_at(middle);
    camera_.follow(middle, clock.step_seconds());

    if (const int scale = 1 + camera_.size.height / 400; scale != std::exchange(text_scale_, scale)) {
        help_ = TextSprite({.scale = scale},
                           fmt::format("{}\nClick: go there\nC: collision\nP: passage\nO: objects\nG: grid\nH: help",
                                       here_.pilot->keys()));
        message_ = TextSprite({.outline = black, .scale = scale});
    }
    message_.set(said_);
    message_.wrap_at(camera_.size.width - 8);
}

void Player::draw_marks(DrawList& list) const {
    const int dot = 2 * std::max(1, here_.pilot->passage().grid().cell.height / 12);
    for (const Vec2 point : here_.pilot->route()) {
        const Rect spot = Rect::at(rounded(camera_.to_screen(point)), {}).grown(dot / 2);
        list.add_fill(spot.grown(1), faded(black, 0.5));
        list.add_fill(spot, mark_color);
    }
    if (overlay_ != Overlay::collision) return;
    const RectF box = here_.pilot->box();
    Box{faded(mark_color, 0.25), mark_color}.draw(list, Rect::at(rounded(camera_.to_screen(box.origin())), box.size()));
}

void Player::draw_words(DrawList& list) const {
    const Rect screen = list.area().grown(-3 * text_scale_);
    if (message_for_ > 0)
        message_.draw(list, {screen.x + screen.width / 2, screen.bottom()}, {0.5, 1},
                      faded(white, std::min(message_for_ * 3, 1.0)));
    if (!shows_help_) return;
    const int padding = 3 * text_scale_;
    const Point corner{screen.right() - padding - help_.size().width, screen.y + padding};
    Box{.fill = Color::rgb(0x1d1b33, 200)}.draw(list, Rect::at(corner, help_.size()).grown(padding));
    help_.draw(list, corner);
}

void Player::draw(DrawList& list, const Clock& clock) {
    Sprite hero = hero_.sprite(here_.pilot->stance(), here_.pilot->passage().grid().cell, clock.now());
    hero.pass = hero_pass_;
    scene_->list(camera_.view(clock.now()), list, {&hero, 1});
    draw_marks(list);
    draw_words(list);
    for (const Finding& problem : scene_->problems())
        if (!std::ranges::contains(reported_, problem.code, &Finding::code))
            cli::report(reported_.emplace_back(problem));
}

std::string Player::status() const {
    const Passage& passage = here_.pilot->passage();
    const Cell corner = room_ ? passage.grid().cell_at(to_vec2(map().rooms[*room_].area.origin())) : passage.origin();
    const Cell cell = passage.wrapped(passage.grid().cell_at(here_.pilot->box().center())) - corner;
    return fmt::format("{}{}: {},{}", here_.document->file().name(), room_ ? ", room " + map().rooms[*room_].name : "",
                       cell.x, cell.y);
}

}  // namespace tw::player
