<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="16" tileheight="16" tilecount="80" columns="16">
 <image source="ground.png" width="256" height="80"/>
 <tile id="0">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="1" duration="400"/>
   <frame tileid="33" duration="400"/>
   <frame tileid="49" duration="400"/>
   <frame tileid="33" duration="400"/>
  </animation>
 </tile>
 <tile id="2">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="2" duration="400"/>
   <frame tileid="34" duration="400"/>
   <frame tileid="50" duration="400"/>
   <frame tileid="34" duration="400"/>
  </animation>
 </tile>
 <tile id="3">
  <animation>
   <frame tileid="3" duration="400"/>
   <frame tileid="35" duration="400"/>
   <frame tileid="51" duration="400"/>
   <frame tileid="35" duration="400"/>
  </animation>
 </tile>
 <tile id="4">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="4" duration="400"/>
   <frame tileid="36" duration="400"/>
   <frame tileid="52" duration="400"/>
   <frame tileid="36" duration="400"/>
  </animation>
 </tile>
 <tile id="5">
  <animation>
   <frame tileid="5" duration="400"/>
   <frame tileid="37" duration="400"/>
   <frame tileid="53" duration="400"/>
   <frame tileid="37" duration="400"/>
  </animation>
 </tile>
 <tile id="6">
  <animation>
   <frame tileid="6" duration="400"/>
   <frame tileid="38" duration="400"/>
   <frame tileid="54" duration="400"/>
   <frame tileid="38" duration="400"/>
  </animation>
 </tile>
 <tile id="7">
  <animation>
   <frame tileid="7" duration="400"/>
   <frame tileid="39" duration="400"/>
   <frame tileid="55" duration="400"/>
   <frame tileid="39" duration="400"/>
  </animation>
 </tile>
 <tile id="8">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="8" duration="400"/>
   <frame tileid="40" duration="400"/>
   <frame tileid="56" duration="400"/>
   <frame tileid="40" duration="400"/>
  </animation>
 </tile>
 <tile id="9">
  <animation>
   <frame tileid="9" duration="400"/>
   <frame tileid="41" duration="400"/>
   <frame tileid="57" duration="400"/>
   <frame tileid="41" duration="400"/>
  </animation>
 </tile>
 <tile id="10">
  <animation>
   <frame tileid="10" duration="400"/>
   <frame tileid="42" duration="400"/>
   <frame tileid="58" duration="400"/>
   <frame tileid="42" duration="400"/>
  </animation>
 </tile>
 <tile id="11">
  <animation>
   <frame tileid="11" duration="400"/>
   <frame tileid="43" duration="400"/>
   <frame tileid="59" duration="400"/>
   <frame tileid="43" duration="400"/>
  </animation>
 </tile>
 <tile id="12">
  <animation>
   <frame tileid="12" duration="400"/>
   <frame tileid="44" duration="400"/>
   <frame tileid="60" duration="400"/>
   <frame tileid="44" duration="400"/>
  </animation>
 </tile>
 <tile id="13">
  <animation>
   <frame tileid="13" duration="400"/>
   <frame tileid="45" duration="400"/>
   <frame tileid="61" duration="400"/>
   <frame tileid="45" duration="400"/>
  </animation>
 </tile>
 <tile id="14">
  <animation>
   <frame tileid="14" duration="400"/>
   <frame tileid="46" duration="400"/>
   <frame tileid="62" duration="400"/>
   <frame tileid="46" duration="400"/>
  </animation>
 </tile>
 <tile id="64" probability="0.15">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="64" duration="400"/>
   <frame tileid="65" duration="400"/>
   <frame tileid="66" duration="400"/>
   <frame tileid="65" duration="400"/>
  </animation>
 </tile>
 <tile id="67" probability="0.15">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="67" duration="400"/>
   <frame tileid="68" duration="400"/>
   <frame tileid="69" duration="400"/>
   <frame tileid="68" duration="400"/>
  </animation>
 </tile>
 <tile id="70" probability="0.1"/>
 <tile id="71" probability="0.1"/>
 <tile id="74" probability="0.1"/>
 <wangsets>
  <wangset name="Coast" type="corner" tile="-1">
   <wangcolor name="water" color="#3c8fc0" tile="-1" probability="1"/>
   <wangcolor name="sand" color="#efd89c" tile="-1" probability="1"/>
   <wangcolor name="grass" color="#72b657" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="2" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="3" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="4" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="5" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="6" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="7" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="8" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="9" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="10" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="11" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="12" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="13" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="14" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="15" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="17" wangid="0,3,0,2,0,2,0,2"/>
   <wangtile tileid="18" wangid="0,2,0,3,0,2,0,2"/>
   <wangtile tileid="19" wangid="0,3,0,3,0,2,0,2"/>
   <wangtile tileid="20" wangid="0,2,0,2,0,3,0,2"/>
   <wangtile tileid="21" wangid="0,3,0,2,0,3,0,2"/>
   <wangtile tileid="22" wangid="0,2,0,3,0,3,0,2"/>
   <wangtile tileid="23" wangid="0,3,0,3,0,3,0,2"/>
   <wangtile tileid="24" wangid="0,2,0,2,0,2,0,3"/>
   <wangtile tileid="25" wangid="0,3,0,2,0,2,0,3"/>
   <wangtile tileid="26" wangid="0,2,0,3,0,2,0,3"/>
   <wangtile tileid="27" wangid="0,3,0,3,0,2,0,3"/>
   <wangtile tileid="28" wangid="0,2,0,2,0,3,0,3"/>
   <wangtile tileid="29" wangid="0,3,0,2,0,3,0,3"/>
   <wangtile tileid="30" wangid="0,2,0,3,0,3,0,3"/>
   <wangtile tileid="31" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="64" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="67" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="70" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="71" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="72" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="73" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="74" wangid="0,2,0,2,0,2,0,2"/>
  </wangset>
 </wangsets>
</tileset>
