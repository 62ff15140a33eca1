<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="8" tileheight="8" tilecount="8" columns="4">
 <tileoffset x="0" y="1"/>
 <grid orientation="orthogonal" width="4" height="4"/>
 <transformations hflip="1" vflip="0" rotate="0" preferuntransformed="0"/>
 <image source="../tiles.png" trans="ff00ff" width="32" height="16"/>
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
