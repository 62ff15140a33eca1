#include "entity_kinds.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include <tilewright/core/text.hpp>

namespace tw::celeste {

namespace {

using enum Form;

/// Looks of one name are together, and the one without a condition is last.
constexpr auto stock_looks = std::to_array<EntityLook>({
    {"player", standing, 0xe0483e, Glyph::climber, "characters/player/sitDown00"},
    {"spinner", centred, 0xb8323c, Glyph::crystal, "danger/dustcreature/base00", "dust"},
    {"spinner", centred, 0x639bff, Glyph::crystal, "danger/crystal/fg_{color=blue}00"},
    {"trackSpinner", centred, 0xc9ced6, Glyph::crystal, "danger/blade00"},
    {"rotateSpinner", centred, 0xc9ced6, Glyph::crystal, "danger/blade00"},
    {"spikesUp", spikes, 0xdfe3ea, Glyph::spikes, "danger/spikes/{type=default}_up00"},
    {"spikesRight", spikes, 0xdfe3ea, Glyph::spikes, "danger/spikes/{type=default}_right00", {}, Facing::right},
    {"spikesDown", spikes, 0xdfe3ea, Glyph::spikes, "danger/spikes/{type=default}_down00", {}, Facing::down},
    {"spikesLeft", spikes, 0xdfe3ea, Glyph::spikes, "danger/spikes/{type=default}_left00", {}, Facing::left},
    {"spring", standing, 0xd9a066, Glyph::spring, "objects/spring/00"},
    {"wallSpringLeft", standing, 0xd9a066, Glyph::spring, "objects/spring/00", {}, Facing::right},
    {"wallSpringRight", standing, 0xd9a066, Glyph::spring, "objects/spring/00", {}, Facing::left},
    {"refill", centred, 0xf48fd8, Glyph::diamond, "objects/refillTwo/idle00", "twoDash"},
    {"refill", centred, 0x7de36b, Glyph::diamond, "objects/refill/idle00"},
    {"booster", centred, 0xe0483e, Glyph::orb, "objects/booster/boosterRed00", "red"},
    {"booster", centred, 0x4fc48f, Glyph::orb, "objects/booster/booster00"},
    {"bigSpinner", centred, 0x6f7fe8, Glyph::orb, "objects/Bumper/Idle22"},
    {"badelineBoost", centred, 0xb25fd6, Glyph::orb, "objects/badelineboost/idle00"},
    {"fireBall", centred, 0xf2802e, Glyph::orb, "objects/fireball/fireball01"},
    {"eyebomb", centred, 0xf0a54a, Glyph::fish, "objects/puffer/idle00"},
    {"infiniteStar", centred, 0xf7dc5c, Glyph::diamond, "objects/flyFeather/idle00"},
    {"strawberry", centred, 0x7ee0a8, Glyph::berry, "collectables/moonBerry/normal00", "moon"},
    {"strawberry", centred, 0xe8384f, Glyph::berry, "collectables/strawberry/wings01", "winged"},
    {"strawberry", centred, 0xe8384f, Glyph::berry, "collectables/strawberry/normal00"},
    {"goldenBerry", centred, 0xf5c531, Glyph::berry, "collectables/goldberry/idle00"},
    {"blackGem", centred, 0x5aa9f5, Glyph::heart, "collectables/heartGem/0/00"},
    {"cassette", centred, 0xd78be8, Glyph::none, "collectables/cassette/idle00"},
    {"key", centred, 0xf5c531, Glyph::key, "collectables/key/idle00"},
    {"touchSwitch", centred, 0x5fcde4, Glyph::ring, "objects/touchswitch/container"},
    {"glider", centred, 0x7fb6f5, Glyph::jelly, "objects/glider/idle0"},
    {"theoCrystal", centred, 0x5fcde4, Glyph::diamond, "characters/theoCrystal/idle00"},
    {"cloud", centred, 0xf2a7cd, Glyph::cloud, "objects/clouds/fragile00", "fragile"},
    {"cloud", centred, 0xcfe3f2, Glyph::cloud, "objects/clouds/cloud00"},
    {"seeker", centred, 0x9c6fb8, Glyph::fish, "characters/monsters/predator73"},
    {"towerviewer", standing, 0x9fb4c7, Glyph::viewer, "objects/lookout/lookout05"},
    {"checkpoint", standing, 0x7de36b, Glyph::flag},
    {"bird", standing, 0x6f97d4, Glyph::none, "characters/bird/crow00"},
    {"everest/customBirdTutorial", standing, 0x6f97d4, Glyph::none, "characters/bird/crow00"},
    {"torch", centred, 0x5fcde4, Glyph::lamp, "objects/temple/torch00"},
    {"moonCreature", centred, 0x8fe0d0, Glyph::pebble, "scenery/moon_creatures/tiny05"},
    {"floatingDebris", centred, 0x77708a, Glyph::pebble},
    {"hanginglamp", hanging, 0xf5d98a, Glyph::lamp},
    {"wire", wire, 0x595866},
    {"clothesline", wire, 0x8a8496},
    {"cliffflag", wire, 0x8a8496},
    {"cobweb", wire, 0x696a6a},
    {"jumpThru", platform, 0xc08a4e, Glyph::plank, "objects/jumpthru/{texture=wood}"},
    {"crumbleBlock", platform, 0xa89f94, Glyph::brick, "objects/crumbleBlock/{texture=default}"},
    {"movingPlatform", platform, 0xd9a066, Glyph::plank},
    {"sinkingPlatform", platform, 0xa8733f, Glyph::plank},
    {"zipMover", box, 0xe0b040, Glyph::none, "objects/zipmover/block"},
    {"swapBlock", box, 0xe0685a, Glyph::none, "objects/swapblock/blockRed"},
    {"switchGate", box, 0x5fcde4, Glyph::none, "objects/switchgate/{sprite=block}"},
    {"bounceBlock", box, 0xf2802e, Glyph::none, "objects/BumpBlockNew/fire00"},
    {"dreamBlock", box, 0xc9a7f5},
    {"moveBlock", box, 0x8f86c9},
    {"crushBlock", box, 0x8aa0d6},
    {"cassetteBlock", box, 0xf049be},
    {"starJumpBlock", box, 0x9fb4c7},
    {"wallBooster", box, 0xf2802e},
    {"water", box, 0x4f9be0},
    {"lightning", box, 0xf7f25c},
    {"fireBarrier", box, 0xf2502e},
    {"iceBlock", box, 0x7fd4f5},
    {"waterfall", ghost, 0x4f9be0},
    {"bigWaterfall", ghost, 0x4f9be0},
    {"killbox", ghost, 0xe0483e},
    {"invisibleBarrier", ghost, 0xb0b0b8},
    {"seekerBarrier", ghost, 0xb0b0b8},
    {"blockField", ghost, 0x6f7fe8},
    {"lightbeam", ghost, 0xf5eec2},
});

/// By `Facing`.
constexpr std::array spike_names{"spikesUp", "spikesRight", "spikesDown", "spikesLeft"};

/// A word in a name, and the stock entity that it recalls. The first that fits counts.
constexpr auto kindred_words = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"controller", ""},
    {"respawn", ""},
    {"spike", "spikesUp"},
    {"spinner", "spinner"},
    {"spring", "spring"},
    {"refill", "refill"},
    {"berry", "strawberry"},
    {"heart", "blackGem"},
    {"puffer", "eyebomb"},
    {"bumper", "bigSpinner"},
    {"feather", "infiniteStar"},
    {"jelly", "glider"},
    {"touchswitch", "touchSwitch"},
    {"watchtower", "towerviewer"},
    {"floatingdebris", "floatingDebris"},
    {"jumpthru", "jumpThru"},
    {"wallbooster", "wallBooster"},
    {"booster", "booster"},
    {"waterfall", "waterfall"},
    {"water", "water"},
    {"dream", "dreamBlock"},
    {"zipmover", "zipMover"},
    {"swapblock", "swapBlock"},
    {"switchgate", "switchGate"},
    {"kill", "killbox"},
    {"barrier", "invisibleBarrier"},
    {"mask", "invisibleBarrier"},
});

std::span<const EntityLook> looks_named(std::string_view name) {
    const std::span<const EntityLook> all = stock_looks;
    const auto first = std::ranges::find(all, name, &EntityLook::name);
    return {first, std::find_if(first, all.end(), [&](const EntityLook& look) { return look.name != name; })};
}

Facing facing_in(std::string_view words, Form form) {
    // Spikes are named for where they point, and springs for the wall that they stand on.
    if (words.contains("left")) return form == spikes ? Facing::left : Facing::right;
    if (words.contains("right")) return form == spikes ? Facing::right : Facing::left;
    return words.contains("down") || words.contains("ceiling") ? Facing::down : Facing::up;
}

}  // namespace

EntityLook EntityKind::look_of(const Element& entity) const {
    const auto found = std::ranges::find_if(
        looks, [&](const EntityLook& look) { return look.when.empty() || entity.flag(look.when).value_or(false); });
    if (is_exact) return *found;

    const bool has_width = entity.number("width").value_or(0) > 0;
    const bool has_size = has_width || entity.number("height").value_or(0) > 0;
    if (found == looks.end()) return {.form = has_size ? box : centred};
    const bool needs_size = found->form != centred && found->form != standing;
    if (needs_size != has_size || (found->form == platform && !has_width))
        return {.form = has_size ? box : centred, .color = found->color};
    if (found->form == spikes) return looks_named(spike_names[std::to_underlying(facing)]).front();
    EntityLook look = *found;
    if (look.glyph == Glyph::spring) look.facing = facing;
    return look;
}

EntityKind entity_kind(std::string_view name) {
    if (const auto looks = looks_named(name); !looks.empty()) return {.looks = looks, .is_exact = true};
    const std::string words = fold_case(name.substr(name.rfind('/') + 1));
    for (const auto& [word, kin] : kindred_words) {
        if (!words.contains(word)) continue;
        const auto looks = looks_named(kin);
        return {looks, looks.empty() ? Facing::up : facing_in(words, looks.front().form)};
    }
    return {};
}

std::string_view helper_of(std::string_view name) {
    const std::size_t slash = name.find('/');
    return slash == std::string_view::npos || name.starts_with("everest/") ? "" : name.substr(0, slash);
}

char32_t tile_type(const Element& entity) {
    const Attribute* type = entity.find("tiletype");
    if (!type) type = entity.find("tileType");
    if (!type) return 0;
    // An editor may have stored a digit as a number.
    const std::u32string id = to_utf32(type->is_text() ? type->text : std::to_string(type->bits));
    return id.size() == 1 && id[0] != '0' ? id[0] : 0;
}

}  // namespace tw::celeste
