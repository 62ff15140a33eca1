// Edits chosen at random from what a map's schema offers.
#pragma once

#include <map>
#include <random>
#include <string>
#include <vector>

#include <tilewright/world/history.hpp>
#include <tilewright/world/shapes.hpp>

namespace tw::test {

/// Random choices, from a seed or, for as long as they last, from a fuzzer's bytes.
class Dice {
public:
    Dice(std::uint32_t seed) : random_(seed) {}
    explicit Dice(std::string_view bytes) : random_(bytes.size()), bytes_(bytes) {}

    int below(std::size_t count) {
        if (bytes_.empty()) return static_cast<int>(random_() % count);
        const auto byte = static_cast<unsigned char>(bytes_.front());
        bytes_.remove_prefix(1);
        return static_cast<int>(count > 256 ? byte * count / 256 : byte % count);
    }

private:
    std::mt19937 random_;
    std::string_view bytes_;
};

class RandomEditor {
public:
    /// With `is_local`, no edit changes what other records are known by or where they lie.
    RandomEditor(const Dice& dice, bool is_local) : dice_(dice), is_local_(is_local) {}

    /// Tries one edit, which may be refused, and says what it was.
    std::string edit(Edit& edit) {
        const Draft& draft = edit.source().records();
        const Address address = any_record(draft);
        const Record record = draft.at(address);
        const std::string where = " " + where_is(draft, address);
        const auto told = [&](const std::string& what, const auto& result) {
            return what + where + (result ? "" : " (refused: " + result.error().message + ")");
        };
        const bool moves_others = record.kind().part == Part::room || record.kind().part == Part::layer;
        switch (below(10)) {
            case 0:
            case 1: return paint(edit);
            case 2: {
                const std::vector<Offer> offers = draft.schema(address).offers(draft, address);
                if (offers.empty()) return "nothing";
                const Offer& offer = offers[below(offers.size())];
                if (is_local_ && offer.kind->part == Part::tileset) return "nothing";
                return told("add " + std::string(offer.kind->name) + " to",
                            edit.add(address, addition(offer, edit.map())));
            }
            case 3: return told("copy", edit.add_copies(address.parent(), {&record, 1}));
            case 4: return is_local_ && moves_others ? "nothing" : told("remove", edit.remove(address));
            case 5: return is_local_ ? "nothing" : told("reorder", edit.reorder(address, below(5) - 2));
            case 6: {
                const std::optional<Size> size = is_local_ ? std::nullopt : draft.schema(address).size_of(record);
                if (!size) return set_field(edit, address) + where;
                return told("resize", edit.resize(address, {2 * below(3) - 2, 2 * below(3) - 2,
                                                            size->width + below(5) - 1, size->height + below(5) - 1}));
            }
            case 7:
                return told("give a property to", edit.set(address, "motto" + std::to_string(below(3)), any_text()));
            default: return set_field(edit, address) + where;
        }
    }

private:
    int below(std::size_t count) { return dice_.below(count); }

    std::string any_text() {
        static const std::vector<std::string> texts{"Plain", "Ünï \"<&>\" 숲", "two\nlines", "a\\b", "12"};
        return texts[below(texts.size())] + std::to_string(below(100));
    }

    /// Each kind is as likely as any other, or the few rooms would be lost among the many objects.
    Address any_record(const Draft& draft) {
        std::map<std::string_view, std::vector<Address>> by_kind;
        walk(draft.at({}), {}, [&](const Record& record, const Address& address) {
            if (is_local_ && record.kind().part == Part::tileset && !address.is_root()) return false;
            by_kind[record.kind().name].push_back(address);
            return true;
        });
        const std::vector<Address>& kin = std::next(by_kind.begin(), below(by_kind.size()))->second;
        return kin[below(kin.size())];
    }

    Addition addition(const Offer& offer, const Map& map) {
        Addition wanted{offer.kind, offer.type};
        if (offer.kind->part == Part::object) wanted.position = to_vec2({below(4), below(4)});
        if (offer.kind->part != Part::room || offer.kind->roles.name.empty()) return wanted;
        wanted.name = "Room" + std::to_string(below(100'000));
        wanted.position = to_vec2({map.canvas.right() / 256 * 256 + 256 * (1 + below(40)), 256 * below(40)});
        wanted.size = {256, 256};
        return wanted;
    }

    std::string set_field(Edit& edit, const Address& address) {
        using enum FieldSpec::Type;
        const Draft& draft = edit.source().records();
        const Record& record = draft.at(address);
        const Kind& kind = record.kind();
        std::vector<FieldSpec> fields = draft.schema(address).fields_of(draft, address);
        std::erase_if(fields, [&](const FieldSpec& field) {
            const bool is_extent =
                kind.part != Part::object && (field.name == kind.roles.width || field.name == kind.roles.height);
            return field.is_read_only || field.type == tree || field.type == file || field.type == reference ||
                   (is_local_ && (field.name == kind.key || is_extent));
        });
        if (fields.empty()) return "nothing on";
        const FieldSpec& field = fields[below(fields.size())];
        if (field.is_optional && below(4) == 0)
            return (edit.unset(address, field.name) ? "unset " : "keep ") + field.name + " of";
        const double number = record.number(field.name, field.inherited.number().value_or(0));
        Value value = any_text();
        if (field.type == flag) value = !record.flag(field.name, field.inherited == Value(true));
        if (field.type == whole) value = number + (kind.part == Part::room ? 8 : 1) * (1 + below(3));
        if (field.type == real)
            value = field.most ? *field.most / (2 << below(2)) : std::floor(number) + 1 + below(6) / 2.0;
        if (field.type == color) value = Color::rgb(static_cast<std::uint32_t>(below(1 << 24)));
        if (!field.choices.empty()) value = field.choices[below(field.choices.size())].value;
        return (edit.set(address, field.name, value) ? "set " : "fail to set ") + field.name + " to " + to_json(value) +
               " on";
    }

    std::string paint(Edit& edit) {
        const Map& map = edit.map();
        std::vector<const Layer*> layers;
        for (const Layer& layer : map.layers)
            if (is_paintable(layer)) layers.push_back(&layer);
        if (layers.empty()) return "nothing";
        const Layer& layer = *layers[below(layers.size())];
        const CellRect area = fillable_area(map, *layer.cells());
        const std::size_t room = layer.rooms.empty() ? below(map.rooms.size() + 1) : layer.rooms.front();
        const CellRect within = room < map.rooms.size() ? room_cells(map, layer, room) : area;
        if (within.empty()) return "nothing";
        const auto any_cell = [&] { return within.origin() + Cell{below(within.width), below(within.height)}; };
        Ink ink = Ink::exact(layer.cells()->authored_at(any_cell()));
        const std::vector<Terrain> terrains = rules_of(*layer.cells()).terrains(map, layer);
        if (!terrains.empty() && below(2) == 0) ink = Ink::terrain(terrains[below(terrains.size())].id);
        const CellRect cells = CellRect::at(any_cell(), {1 + below(3), 1 + below(2)}).intersected(within);
        return (edit.paint(layer.id, rectangle_cells(cells), ink) ? "paint " : "fail to paint ") + layer.name;
    }

    Dice dice_;
    bool is_local_;
};

}  // namespace tw::test
