// Clears a round hole in a layer, autotiles its rim, and saves a copy: edit_map MAP LAYER OUT
#include <cstdio>

#include <tilewright/formats/loader.hpp>
#include <tilewright/formats/save.hpp>
#include <tilewright/grid/neighbours.hpp>
#include <tilewright/world/history.hpp>

int main(int argc, char** argv) {
    if (argc != 4) return 2;
    const tw::Result<> done = tw::attempt([&] {
        const tw::DocumentPtr document = tw::require(tw::open_document(argv[1]));
        tw::Map& map = document->map();
        const tw::LayerId layer = tw::require(map.find_layer(argv[2]));

        tw::History history(map);
        tw::Edit edit = history.begin("Dig");
        tw::require(edit.paint(layer, tw::range(map.grid, {10, 20}, 2, tw::Touching::sides), tw::Ink::eraser()));
        edit.commit();
        tw::require(tw::save_as(*document, argv[3]));
    });
    if (!done) std::puts(to_string(done.error()).c_str());
    return done ? 0 : 2;
}
