#include "placement.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace tw::editor {

namespace {

Affine linear_part(Affine transform) {
    transform.shift = {};
    return transform;
}

/// Rounding errors of a projection or a turn do not belong in a file.
double tidy(double number) { return std::round(number * 1000) / 1000; }

std::vector<Address> point_records(const Source& source, const Address& object) {
    std::vector<Address> points;
    for (const Record& child : source.records().at(object).children())
        if (child.kind().part == Part::point) points.push_back(object / child);
    return points;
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

const Value& value_of(const Record& record, const FieldSpec& field) {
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

void shift_alone(Edit& edit, const Address& address, Vec2 by) {
    const Source& source = edit.source();
    Vec2 step = linear_part(source.placement_of(address)).inverse()(by);
    step = {tidy(step.x), tidy(step.y)};
    if (step == Vec2{}) return;
    if (const auto field = role_field(source, address, &Kind::Roles::x); field && field->type == FieldSpec::Type::whole)
        step = to_vec2(rounded(step));
    const Record& record = source.records().at(address);
    const auto moved = [&](std::string_view name, double more) {
        return more == 0 ? record.number(name) : tidy(record.number(name) + more);
    };
    require(edit.set_position(address, {moved(record.kind().roles.x, step.x), moved(record.kind().roles.y, step.y)}));
}

void shift(Edit& edit, const Address& address, Vec2 by) {
    const Source& source = edit.source();
    std::vector<std::pair<Address, Vec2>> points;
    for (Address& point : point_records(source, address)) {
        const Vec2 apart = position_of(source, point) - position_of(source, address);
        points.emplace_back(std::move(point), apart);
    }
    shift_alone(edit, address, by);
    for (const auto& [point, apart] : points)
        shift_alone(edit, point, position_of(source, address) + apart - position_of(source, point));
}

void turn(Edit& edit, const Address& address, double degrees, Vec2 about) {
    const Source& source = edit.source();
    const std::optional<FieldSpec> field = role_field(source, address, &Kind::Roles::rotation);
    const double now = field ? value_of(source.records().at(address), *field).number().value_or(0) : 0;
    require(edit.set_rotation(address, tidy(std::remainder(now + degrees, 360))));
    const Vec2 from = position_of(source, address);
    shift(edit, address, Pose{about, about, {1, 1}, degrees}.transform()(from) - from);
}

std::vector<Vec2> points_of(const Source& source, const Address& object) {
    std::vector<Vec2> points;
    for (const Address& point : point_records(source, object)) points.push_back(position_of(source, point));
    return points;
}

void shift_point(Edit& edit, const Address& object, std::size_t index, Vec2 by) {
    shift_alone(edit, point_records(edit.source(), object).at(index), by);
}

void add_point(Edit& edit, const Address& object, std::size_t index, Vec2 position) {
    const Source& source = edit.source();
    for (const Offer& offer : source.records().schema(object).offers(source.records(), object)) {
        if (offer.kind->part != Part::point) continue;
        const int later = static_cast<int>(point_records(source, object).size() - index);
        const Address added = require(edit.add(object, {offer.kind, offer.type}));
        shift_alone(edit, added, position - position_of(source, added));
        if (later > 0) require(edit.reorder(added, -later));
        return;
    }
    refuse("cannot-hold", {}, fmt::format("{} takes no points", title_of(source.records().at(object))));
}

void remove_point(Edit& edit, const Address& object, std::size_t index) {
    require(edit.remove(point_records(edit.source(), object).at(index)));
}

}  // namespace tw::editor
