// The manual's example of editing records.
#include <tilewright/formats/loader.hpp>
#include <tilewright/world/history.hpp>
#include <tilewright/world/lookup.hpp>

#include "support/support.hpp"

namespace tw::editing_manual_test {

TEST(Manual, AddsABerryThatTheMapShows) {
    const DocumentPtr document = require(open_document(test::source_path("examples/cave/Maps/cave.bin")));
    Map& map = document->map();
    History history(map);

    const tw::Opening place = tw::require(tw::opening_for(*document, map, "strawberry", {.room = 0}));
    auto edit = history.begin("Add berry");
    const tw::Address berry = tw::require(edit.add(place.parent, {place.offer.kind, "strawberry"}));
    tw::require(edit.set_position(berry, {48, 80}));
    tw::require(edit.set(berry, "winged", true));
    edit.commit();

    const auto [layer, index] = document->find_item(berry).value();
    const Object& shown = map.layer(layer)->objects()->objects[index];
    EXPECT_EQ(shown.type, "strawberry");
    EXPECT_EQ(shown.shape.position, to_vec2(map.rooms[0].area.origin() + Point{48, 80}));
    EXPECT_EQ(*find(shown.properties, "winged"), Value(true));
}

TEST(Encoding, RefusesAChangeThatBypassedAnEdit) {
    const DocumentPtr document = require(open_document(test::source_path("examples/cave/Maps/cave.bin")));
    document->map().background = test::red;
    EXPECT_EQ(document->encode().error().code, "cannot-save");
}

}  // namespace tw::editing_manual_test
