#include "room_tool.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tilewright/world/moving.hpp>

namespace tw::editor {

namespace {

Result<> no_room() { return fail("cannot-hold", {}, "There is no room here that the map itself lists"); }

/// The first free name that counts on from the current room's, as a-02 does from a-01.
std::string next_room_name(const Map& map, std::optional<std::size_t> room) {
    const std::string now = room ? map.rooms[*room].name : "";
    const std::size_t digits = now.find_last_not_of("0123456789") + 1;
    const std::optional<int> last = parse_number<std::uint16_t>(std::string_view(now).substr(digits));
    for (int number = last.value_or(0) + 1;; ++number) {
        std::string name = last ? fmt::format("{}{:0{}}", now.substr(0, digits), number, now.size() - digits)
                                : fmt::format("room_{}", number);
        if (!map.find_room(name)) return name;
    }
}

}  // namespace

std::optional<Opening> room_opening(const Session& session) {
    const Draft& records = session.records();
    std::vector<Address> holders;
    if (session.room() && *session.room() < session.document().binding().rooms.size())
        holders.push_back(session.document().binding().rooms[*session.room()].parent());
    holders.emplace_back();
    for (const Address& holder : holders)
        for (Offer& offer : records.schema(holder).offers(records, holder))
            if (offer.kind->part == Part::room) return Opening{holder, std::move(offer)};
    return std::nullopt;
}

std::optional<Address> RoomTool::record() const {
    const std::vector<Address>& rooms = session().document().binding().rooms;
    const std::size_t room = session().room().value_or(rooms.size());
    return room < rooms.size() && !rooms[room].is_root() ? std::optional(rooms[room]) : std::nullopt;
}

void RoomTool::choose(const Address& room) {
    const std::vector<Address>& rooms = session().document().binding().rooms;
    if (const auto found = std::ranges::find(rooms, room); found != rooms.end())
        session().choose_room(found - rooms.begin());
    session().choose({room});
}

Rect RoomTool::area() const {
    const Rect seen = session().map().rooms[*session().room()].area;
    const Size cell = session().map().grid.cell;
    return {seen.x, seen.y, ceil_div(seen.width, cell.width) * cell.width,
            ceil_div(seen.height, cell.height) * cell.height};
}

Rect RoomTool::free_place() const {
    Rect place = area();
    for (bool is_taken = true; is_taken;) {
        is_taken = false;
        for (const Room& room : session().map().rooms)
            if (room.area.overlaps(place)) {
                place.x = room.area.right();
                is_taken = true;
            }
    }
    return place;
}

Result<> RoomTool::add(std::optional<Rect> wanted) {
    const std::optional<Opening> opening = room_opening(session());
    if (!opening) return fail("cannot-hold", {}, "This kind of map has no rooms");
    if (!wanted && session().room()) wanted = free_place();
    Addition addition{opening->offer.kind, opening->offer.type};
    if (wanted) {
        addition.position = to_vec2(wanted->origin());
        addition.size = to_vec2({wanted->width, wanted->height});
    }
    addition.name = next_room_name(session().map(), session().room());
    Result<Address> added;
    const Result<> done = session().edit("Add Room", [&](Edit& edit) {
        added = edit.add(opening->parent, addition);
        return added.transform([](const Address& /*address*/) {});
    });
    if (done) choose(*added);
    return done;
}

Result<> RoomTool::duplicate() {
    const std::optional<Address> room = record();
    if (!room) return no_room();
    const Vec2 way = to_vec2(free_place().origin() - area().origin());
    Address copy;
    return session()
        .revise("Duplicate Room",
                [&](Edit& edit, Draft& draft) {
                    const Vec2 target = position_of(edit.source(), *room) + way;
                    copy = require(edit.add_copies(room->parent(), {&draft.at(*room), 1})).front();
                    if (role_field(edit.source(), copy, &Kind::Roles::x))
                        require(shift_alone(edit, copy, target - position_of(edit.source(), copy)));
                })
        .transform([&] { choose(copy); });
}

Result<> RoomTool::nudge(Cell way) {
    const std::optional<Address> room = record();
    if (!room) return no_room();
    const Size cell = session().map().grid.cell;
    return session().edit(
        "Move Room",
        [&](Edit& edit) { return shift_alone(edit, *room, to_vec2({way.x * cell.width, way.y * cell.height})); },
        "nudge " + std::to_string(room->hash()));
}

Result<> RoomTool::remove() {
    const std::optional<Address> room = record();
    return room ? session().edit("Remove Room", [&](Edit& edit) { return edit.remove(*room); }) : no_room();
}

std::optional<Sides> RoomTool::sides_at(const Aim& aim) const {
    if (!is_room_chosen()) return std::nullopt;
    const RectF box = to_rectf(area());
    if (!box.grown(aim.reach).contains(aim.point)) return std::nullopt;
    const auto side = [&](double at, double low, double high) {
        return std::abs(at - high) <= aim.reach ? 1 : std::abs(at - low) <= aim.reach ? -1 : 0;
    };
    const Sides sides{side(aim.point.x, box.x, box.right()), side(aim.point.y, box.y, box.bottom())};
    return sides.x != 0 || sides.y != 0 ? std::optional(sides) : std::nullopt;
}

void RoomTool::begin(const Aim& aim) {
    const std::optional<Sides> sides = sides_at(aim);
    const std::optional<std::size_t> room = session().map().room_at(floored(aim.point));
    drag_ = sides ? Drag::resize : room ? Drag::move : Drag::add;
    sides_ = sides.value_or(Sides{});
    if (drag_ == Drag::move) session().choose_room(*room);
    session().choose({drag_ == Drag::add ? Address{} : record().value_or(Address{})});
}

Rect RoomTool::dragged(const Aim& aim) const {
    const Size cell = session().map().grid.cell;
    const auto in_cells = [&](Vec2 way) {
        return Vec2{std::round(way.x / cell.width) * cell.width, std::round(way.y / cell.height) * cell.height};
    };
    if (drag_ == Drag::add) return enclosing(bounds_of(std::array{in_cells(start().point), in_cells(aim.point)}));
    const Vec2 way = in_cells(aim.point - start().point);
    if (drag_ == Drag::move) return area().moved(rounded(way));
    return enclosing(sides_.dragged(to_rectf(area()), way, to_vec2({cell.width, cell.height})));
}

Result<> RoomTool::finish(const Aim& aim) {
    if (!has_moved()) return {};
    const Rect wanted = dragged(aim);
    if (drag_ == Drag::add) return wanted.empty() ? Result<>() : add(wanted);
    const std::optional<Address> room = record();
    if (!room) return no_room();
    const Point way = wanted.origin() - area().origin();
    if (drag_ == Drag::move)
        return session().edit("Move Room", [&](Edit& edit) { return shift_alone(edit, *room, to_vec2(way)); });
    const Size cell = session().map().grid.cell;
    const CellRect keep{way.x / cell.width, way.y / cell.height, ceil_div(wanted.width, cell.width),
                        ceil_div(wanted.height, cell.height)};
    return session().edit("Resize Room", [&](Edit& edit) { return edit.resize(*room, keep); });
}

Sketch RoomTool::sketch(const std::optional<Aim>& aim, RectF /*view*/, double /*reach*/) const {
    Sketch sketch;
    const Map& map = session().map();
    if (aim && has_moved()) {
        const Rect box = dragged(*aim);
        sketch.lines.push_back({corners_of(to_rectf(box)), Sketch::Line::Style::dragged});
        sketch.note = drag_ == Drag::move ? fmt::format("{}, {} px", box.x, box.y)
                                          : fmt::format("{} × {} cells", box.width / map.grid.cell.width,
                                                        box.height / map.grid.cell.height);
        return sketch;
    }
    if (const auto room = aim ? map.room_at(floored(aim->point)) : std::nullopt)
        sketch.lines.push_back({corners_of(to_rectf(map.rooms[*room].area)), Sketch::Line::Style::hovered});
    if (!is_room_chosen()) return sketch;
    sketch.lines.push_back({corners_of(to_rectf(area()))});
    for (int y = -1; y <= 1; ++y)
        for (int x = -1; x <= 1; ++x)
            if (x != 0 || y != 0) sketch.grips.push_back({Sides{x, y}.on(to_rectf(area()))});
    return sketch;
}

}  // namespace tw::editor
