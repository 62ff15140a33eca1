// A small project that has nearly all that Tiled's files can hold.
#pragma once

#include "tiled_support.hpp"

namespace tw::tiled_test {

inline const std::string full_tileset = R"(<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="2" tileheight="2" tilecount="4" columns="4">
 <tileoffset x="0" y="1"/>
 <grid orientation="orthogonal" width="4" height="4"/>
 <transformations hflip="1" vflip="0" rotate="0" preferuntransformed="0"/>
 <image source="t.png" trans="ff00ff" width="8" height="2"/>
 <tile id="1" type="Rock" probability="0.5">
  <properties>
   <property name="weight" type="float" value="2"/>
  </properties>
  <objectgroup id="2" draworder="index">
   <object id="1" name="foot" x="0" y="1" width="2" height="1">
    <ellipse/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="1" duration="100"/>
   <frame tileid="2" duration="50"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="Paths" type="corner" tile="2">
   <wangcolor name="sand" color="#ff0000" tile="1" probability="1"/>
   <wangcolor name="mud" color="#00ff00" tile="-1" probability="0.25"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,2,0,2"/>
   <properties>
    <property name="noisy" type="bool" value="true"/>
   </properties>
  </wangset>
 </wangsets>
</tileset>
)";

inline const std::string full_map = R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.12" orientation="orthogonal" renderorder="right-down" width="3" height="2" tilewidth="2" tileheight="2" infinite="0" nextlayerid="8" nextobjectid="9" mood="calm">
 <editorsettings>
  <export target="out.lua" format="lua"/>
 </editorsettings>
 <properties>
  <property name="hero" type="class" propertytype="Stats">
   <properties>
    <property name="home" type="object" value="1"/>
    <property name="speed" type="float" value="2"/>
   </properties>
  </property>
  <property name="songs" type="list">
   <item type="file" value="a.ogg"/>
   <item type="int" value="3"/>
  </property>
  <property name="tint" type="color" value=""/>
 </properties>
 <tileset firstgid="1" source="ground.tsx"/>
 <tileset firstgid="5" name="own" tilewidth="2" tileheight="2" tilecount="4" columns="4">
  <image source="t.png" width="8" height="2"/>
 </tileset>
 <layer id="7" name="floor" width="3" height="2">
  <data encoding="csv">
1,2,0,
2147483653,6,0
</data>
 </layer>
 <group id="3" name="upper" opacity="0.5">
  <imagelayer id="4" name="sky" offsetx="1" offsety="0" repeatx="1">
   <image source="t.png" width="8" height="2"/>
  </imagelayer>
  <objectgroup id="2" name="things" color="#0000ff">
   <object id="1" name="gate" type="Door" x="0" y="0" width="2" height="2"/>
   <object id="2" name="lever" gid="6" x="2" y="2" width="2" height="2" opacity="0.5">
    <properties>
     <property name="opens" type="object" value="1"/>
    </properties>
   </object>
   <object id="4" x="1.5" y="2">
    <polygon points="0,0 2,0 1,-1.25"/>
   </object>
   <object id="5" x="0" y="0" width="6" height="4">
    <text wrap="1" kerning="0" halign="justify">a &amp; b</text>
   </object>
   <object id="8" template="kit/chest.tx" x="4" y="4"/>
  </objectgroup>
 </group>
</map>
)";

/// With `full_map` as map.tmx.
inline Files full_project() {
    return {{"map.tmx", full_map},
            {"ground.tsx", full_tileset},
            {"t.png", encode_png(sheet())},
            {"kit/chest.tx", R"(<template>
 <tileset firstgid="1" source="../ground.tsx"/>
 <object name="chest" gid="3" width="2" height="2">
  <properties>
   <property name="gold" type="int" value="5"/>
   <property name="sound" type="file" value="creak.ogg"/>
  </properties>
 </object>
</template>)"},
            {"game.tiled-project", R"({"propertyTypes": [
 {"type":"enum", "name":"Side", "storageType":"string", "values":["north", "south"]},
 {"type":"enum", "name":"Keys", "storageType":"int", "valuesAsFlags":true, "values":["red", "green", "blue"]},
 {"type":"class", "name":"Stats", "useAs":["property"], "members":[
  {"name":"home", "type":"object", "value":0}, {"name":"speed", "type":"float", "value":1}]},
 {"type":"class", "name":"Door", "useAs":["object"], "members":[
  {"name":"locked", "type":"bool", "value":false}, {"name":"faces", "type":"string", "propertyType":"Side", "value":"north"}]}
]})"}};
}

/// The project on the disk.
struct ProjectFolder : test::TempFolder {
    ProjectFolder() {
        for (const auto& [name, bytes] : full_project()) write(name, bytes);
    }

    DocumentPtr open(std::string_view name) const { return require(open_document(path(name))); }
};

inline std::string with(std::string text, std::string_view old, std::string_view now) {
    return text.replace(text.find(old), old.size(), now);
}

}  // namespace tw::tiled_test
