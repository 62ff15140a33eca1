<Data>
 <Tileset id="a" path="rock" ignores="*" ignoreExceptions="b" sound="3" debris="1">
  <set mask="x0x-x1x-xxx" tiles="0,0;1,0" sprites="grass,"/>
  <set mask="xxx-01x-xxx" tiles="1,1"/>
  <set mask="padding" tiles="0,1"/>
  <set mask="center" tiles="9,9"/>
 </Tileset>
 <Tileset id="b" path="rock" copy="a"/>
 <Tileset id="π" path="rock" scanWidth="5" scanHeight="3">
  <define id="f" filter="a,0" ignore="false"/>
  <set mask="xfxyx-xx1xx-xxx0x" tiles="0,0"/>
  <set mask="fill0" tiles="1,0"/>
  <set mask="fill1" tiles="1,1"/>
 </Tileset>
</Data>
