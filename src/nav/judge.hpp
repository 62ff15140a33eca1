// What one tile, value or object means for movement, by the map's own data and the user's rules.
#pragma once

#include <set>
#include <string>
#include <vector>

#include <tilewright/nav/passage.hpp>

#include "outline.hpp"

namespace tw::nav {

/// The layers of a cell answer six questions from the top down: one for each side, and these two for an airship.
inline constexpr std::uint8_t landing_flag = 16;
inline constexpr std::uint8_t landing_room = 32;
inline constexpr std::uint8_t every_question = side::all | landing_flag | landing_room;

struct Meaning {
    std::uint8_t decides = 0;   ///< The questions that it settles, unless something above it has.
    std::uint8_t refuses = 0;   ///< Those of them that it answers with no.
    std::uint8_t no_entry = 0;  ///< Sides that it closes whatever lies above, short of something that `opens`.
    std::uint8_t no_exit = 0;
    bool opens = false;
    bool platform = false;
    bool ladder = false;
    bool bush = false;
    bool counter = false;
    bool damage = false;
    std::uint16_t surface = 0;
    float cost = 0;       ///< 0 if it has no say.
    bool shaped = false;  ///< Its tile's collision shapes block, or are platforms, in place of its whole area.

    bool blocks_all() const { return (refuses & side::all) == side::all || no_entry == side::all; }
    friend bool operator==(const Meaning&, const Meaning&) = default;
};

/// A layer, with what holds for all that is on it.
struct LayerFacts {
    const Layer* layer = nullptr;
    std::vector<std::string> names;  ///< Its own and its groups', in lower case.
    Properties properties;           ///< Its own and its groups'.
    Traits stated;                   ///< By those properties.
    bool said_to_be_open = false;
    bool named_as_solid = false;
    bool is_stacked = false;  ///< It takes part in a rule by which upper tiles overrule lower ones.
};

struct Subject {
    Tile tile;
    std::uint32_t value = 0;
    const Object* object = nullptr;
};

class Judge {
public:
    Judge(const Map& map, const PassageOptions& options);

    /// Nothing for a layer that has no part in movement.
    std::optional<LayerFacts> facts_of(const Layer& layer) const;
    Meaning meaning_of(const LayerFacts& facts, Subject subject);

    /// Refuses a rule that names no layer, or whose cost is absurd.
    void check_rules() const;
    /// For the rules that have matched nothing so far.
    Findings idle_rules() const;

private:
    struct Evidence;
    Evidence evidence_of(const LayerFacts& facts, Subject subject) const;
    Meaning by_default(const Evidence& evidence) const;
    void close_sides(const Evidence& evidence, const Traits& look, Meaning& meaning) const;
    void answer_questions(const Evidence& evidence, const Traits& traits, Meaning& meaning) const;
    bool matches(const Selector& selector, const Evidence& evidence);
    std::vector<const Selector*> selectors() const;

    const Map* map_;
    const PassageOptions* options_;
    bool has_one_layer_;
    std::set<const Selector*> matched_;
};

}  // namespace tw::nav
