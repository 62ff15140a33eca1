// Draws any map as a PNG: draw_map MAP OUT.png
#include <cstdio>

#include <tilewright/tools/export.hpp>

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const auto drawn =
        tw::load_map(argv[1]).and_then([&](const tw::Map& map) { return tw::export_picture(map, {}, argv[2]); });
    for (const tw::Finding& finding : drawn ? drawn->findings : tw::Findings{drawn.error()})
        std::puts(to_string(finding).c_str());
    return drawn ? 0 : 2;
}
