#include <tilewright/world/moving.hpp>

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace tw {

namespace {

Affine linear_part(Affine transform) {
    transform.shift = {};
    return transform;
}

/// Rounding errors of a projection or a turn do not belong in a file.
double tidied(double number) { return std::round(number * 1000) / 1000; }

std::vector<Address> point_records(const Source& source, const Address& object) {
    std::vector<Address> points;
    for (const Record& child : source.records().at(object).children())
        if (child.kind().part == Part::point) points.push_back(object / child);
    return points;
}

Address point_record_at(const Source& source, const Address& object, std::size_t index) {
    const std::vector<Address> points = point_records(source, object);
    if (index >= points.size())
        refuse("bad-value", {}, fmt::format("{} has no point {}", title_of(source.records().at(object)), index + 1));
    return points[index];
}

/// Runs `work`, and then puts each point where `way` says, given its way from the object as it was.
Result<> with_points(Edit& edit, const Address& object, const std::function<Vec2(Vec2)>& way,
                     const std::function<void()>& work) {
    return edit.change([&](Draft& /*draft*/) {
        const Source& source = edit.source();
        std::vector<std::pair<Address, Vec2>> points;
        for (Address& point : point_records(source, object)) {
            const Vec2 apart = position_of(source, point) - position_of(source, object);
            points.emplace_back(std::move(point), way(apart));
        }
        work();
        for (const auto& [point, apart] : points)
            require(shift_alone(edit, point, position_of(source, object) + apart - position_of(source, point)));
    });
}

/// Its own or inherited; 0 if it has no such field.
double role_number(const Source& source, const Address& address, std::string_view Kind::Roles::* role) {
    const std::optional<FieldSpec> field = role_field(source, address, role);
    return field ? value_or_inherited(source.records().at(address), *field).number().value_or(0) : 0;
}

}  // namespace

std::optional<FieldSpec> role_field(const Source& source, const Address& address,
                                    std::string_view Kind::Roles::* role) {
    const Draft& records = source.records();
    const std::string_view name = records.at(address).kind().roles.*role;
    if (name.empty()) return std::nullopt;
    for (FieldSpec& field : records.schema(address).fields_of(records, address))
        if (field.name == name && !field.is_read_only) return std::move(field);
    return std::nullopt;
}

const Value& value_or_inherited(const Record& record, const FieldSpec& field) {
    const Property* own = record.field(field.name);
    return own ? own->value : field.inherited;
}

Affine placement_in(const Source& source, const Address& parent, const Kind& kind) {
    Address address = parent;
    address.steps.push_back({&kind});
    return source.placement_of(address);
}

Vec2 position_of(const Source& source, const Address& address) {
    const Record& record = source.records().at(address);
    return source.placement_of(address)({record.number(record.kind().roles.x), record.number(record.kind().roles.y)});
}

std::vector<Vec2> points_of(const Source& source, const Address& object) {
    std::vector<Vec2> points;
    for (const Address& point : point_records(source, object)) points.push_back(position_of(source, point));
    return points;
}

Result<> shift_alone(Edit& edit, const Address& address, Vec2 by) {
    return edit.change([&](Draft& draft) {
        const Source& source = edit.source();
        Vec2 step = linear_part(source.placement_of(address)).inverse()(by);
        step = {tidied(step.x), tidied(step.y)};
        if (step == Vec2{}) return;
        // Asking the schema is slow, and a whole step needs no rounding.
        const auto field = step != to_vec2(rounded(step)) ? role_field(source, address, &Kind::Roles::x) : std::nullopt;
        if (field && field->type == FieldSpec::Type::whole) step = to_vec2(rounded(step));
        const Record& record = draft.at(address);
        const auto moved = [&](std::string_view name, double more) {
            return more == 0 ? record.number(name) : tidied(record.number(name) + more);
        };
        require(
            edit.set_position(address, {moved(record.kind().roles.x, step.x), moved(record.kind().roles.y, step.y)}));
    });
}

Result<> shift_record(Edit& edit, const Address& address, Vec2 by) {
    return with_points(edit, address, std::identity{}, [&] { require(shift_alone(edit, address, by)); });
}

Result<> turn_record(Edit& edit, const Address& address, double degrees, Vec2 about) {
    return edit.change([&](Draft& /*draft*/) {
        const double now = role_number(edit.source(), address, &Kind::Roles::rotation);
        require(edit.set_rotation(address, tidied(std::remainder(now + degrees, 360))));
        const Vec2 from = position_of(edit.source(), address);
        require(shift_record(edit, address, Pose{about, about, {1, 1}, degrees}.transform()(from) - from));
    });
}

Result<> mirror_record(Edit& edit, const Address& address, Mirroring way) {
    const bool is_across = way == Mirroring::left_right;
    const auto mirrored = [&](Vec2 apart) { return is_across ? Vec2{-apart.x, apart.y} : Vec2{apart.x, -apart.y}; };
    return with_points(edit, address, mirrored, [&] {
        const Source& source = edit.source();
        const Kind::Roles& roles = source.records().at(address).kind().roles;
        for (const auto role : {&Kind::Roles::rotation, is_across ? &Kind::Roles::scale_x : &Kind::Roles::scale_y})
            if (const double now = role_number(source, address, role); now != 0)
                require(edit.set(address, roles.*role, plain_number(-now)));
        if (const auto tile = static_cast<std::uint32_t>(role_number(source, address, &Kind::Roles::tile)); tile != 0)
            require(edit.set(address, roles.tile, tile ^ (is_across ? Tile::flip_x : Tile::flip_y)));
    });
}

Result<> shift_point(Edit& edit, const Address& object, std::size_t index, Vec2 by) {
    return attempt([&] { require(shift_alone(edit, point_record_at(edit.source(), object, index), by)); });
}

Result<> add_point(Edit& edit, const Address& object, std::size_t index, Vec2 position) {
    return edit.change([&](Draft& draft) {
        const Source& source = edit.source();
        for (const Offer& offer : draft.schema(object).offers(draft, object)) {
            if (offer.kind->part != Part::point) continue;
            const int later = static_cast<int>(point_records(source, object).size() - index);
            const Address added = require(edit.add(object, {offer.kind, offer.type}));
            require(shift_alone(edit, added, position - position_of(source, added)));
            if (later > 0) require(edit.reorder(added, -later));
            return;
        }
        refuse("cannot-hold", {}, fmt::format("{} takes no points", title_of(draft.at(object))));
    });
}

Result<> remove_point(Edit& edit, const Address& object, std::size_t index) {
    return attempt([&] { require(edit.remove(point_record_at(edit.source(), object, index))); });
}

}  // namespace tw
