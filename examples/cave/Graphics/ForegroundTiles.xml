<Data>
  <!-- A mask shows a tile and its neighbours, row by row: 1 is solid, 0 is air and x is either. -->
  <Tileset id="s" path="cave/slate" displayName="Slate" sound="8" ignores="w">
    <set mask="x0x-111-x1x" tiles="0,0;1,0;2,0;3,0"/>
    <set mask="x1x-111-x0x" tiles="0,1;1,1;2,1;3,1"/>
    <set mask="x1x-011-x1x" tiles="0,2;1,2;2,2;3,2"/>
    <set mask="x1x-110-x1x" tiles="0,3;1,3;2,3;3,3"/>
    <set mask="x0x-111-x0x" tiles="0,4;1,4;2,4;3,4"/>
    <set mask="x1x-010-x1x" tiles="0,5;1,5;2,5;3,5"/>
    <set mask="x0x-010-x1x" tiles="0,6;1,6;2,6;3,6"/>
    <set mask="x1x-010-x0x" tiles="0,7;1,7;2,7;3,7"/>
    <set mask="x0x-011-x0x" tiles="0,8;1,8;2,8;3,8"/>
    <set mask="x0x-110-x0x" tiles="0,9;1,9;2,9;3,9"/>
    <set mask="x0x-010-x0x" tiles="0,10;1,10;2,10;3,10"/>
    <set mask="x0x-011-x1x" tiles="0,11;1,11;2,11;3,11"/>
    <set mask="x0x-110-x1x" tiles="0,12;1,12;2,12;3,12"/>
    <set mask="x1x-011-x0x" tiles="0,13;1,13;2,13;3,13"/>
    <set mask="x1x-110-x0x" tiles="0,14;1,14;2,14;3,14"/>
    <set mask="111-111-110" tiles="4,0"/>
    <set mask="110-111-111" tiles="4,1"/>
    <set mask="111-111-011" tiles="4,2"/>
    <set mask="011-111-111" tiles="4,3"/>
    <set mask="110-111-110" tiles="4,4"/>
    <set mask="010-111-111" tiles="4,5"/>
    <set mask="011-111-011" tiles="4,6"/>
    <set mask="111-111-010" tiles="4,7"/>
    <set mask="010-111-110" tiles="4,8"/>
    <set mask="010-111-011" tiles="4,9"/>
    <set mask="011-111-010" tiles="4,10"/>
    <set mask="110-111-010" tiles="4,11"/>
    <set mask="010-111-010" tiles="4,12"/>
    <set mask="110-111-011" tiles="4,13"/>
    <set mask="011-111-110" tiles="4,14"/>
    <set mask="padding" tiles="5,0;5,1;5,2;5,3;5,4;5,5;5,6;5,7;5,8;5,9;5,10;5,11"/>
    <set mask="center" tiles="5,12;5,13;5,14;6,0;6,1;6,2;6,3;6,4;6,5;6,6;6,7;6,8;6,9;6,10;6,11;6,12"/>
  </Tileset>

  <!-- Sheets with the same layout copy its rules. Rock ignores planks, so it keeps its edge beside them. -->
  <Tileset id="a" path="cave/amethyst" displayName="Amethyst" copy="s" sound="8" ignores="w"/>
  <Tileset id="b" path="cave/brick" displayName="Brick" copy="s" sound="8" ignores="w"/>
  <Tileset id="w" path="cave/planks" displayName="Planks" copy="s" sound="5" ignores="*"/>

  <!-- A copy cannot add sprites to a rule, so moss has rules of its own. The empty last name leaves some tiles bare. -->
  <Tileset id="m" path="cave/moss" displayName="Moss" sound="33" ignores="w">
    <set mask="x0x-111-x1x" tiles="0,0;1,0;2,0;3,0" sprites="grass,grass,tallGrass,flowers,"/>
    <set mask="x1x-111-x0x" tiles="0,1;1,1;2,1;3,1"/>
    <set mask="x1x-011-x1x" tiles="0,2;1,2;2,2;3,2"/>
    <set mask="x1x-110-x1x" tiles="0,3;1,3;2,3;3,3"/>
    <set mask="x0x-111-x0x" tiles="0,4;1,4;2,4;3,4" sprites="grass,grass,tallGrass,flowers,"/>
    <set mask="x1x-010-x1x" tiles="0,5;1,5;2,5;3,5"/>
    <set mask="x0x-010-x1x" tiles="0,6;1,6;2,6;3,6" sprites="grass,grass,tallGrass,flowers,"/>
    <set mask="x1x-010-x0x" tiles="0,7;1,7;2,7;3,7"/>
    <set mask="x0x-011-x0x" tiles="0,8;1,8;2,8;3,8" sprites="grass,grass,tallGrass,flowers,"/>
    <set mask="x0x-110-x0x" tiles="0,9;1,9;2,9;3,9" sprites="grass,grass,tallGrass,flowers,"/>
    <set mask="x0x-010-x0x" tiles="0,10;1,10;2,10;3,10" sprites="grass,grass,tallGrass,flowers,"/>
    <set mask="x0x-011-x1x" tiles="0,11;1,11;2,11;3,11" sprites="grass,grass,tallGrass,flowers,"/>
    <set mask="x0x-110-x1x" tiles="0,12;1,12;2,12;3,12" sprites="grass,grass,tallGrass,flowers,"/>
    <set mask="x1x-011-x0x" tiles="0,13;1,13;2,13;3,13"/>
    <set mask="x1x-110-x0x" tiles="0,14;1,14;2,14;3,14"/>
    <set mask="111-111-110" tiles="4,0"/>
    <set mask="110-111-111" tiles="4,1"/>
    <set mask="111-111-011" tiles="4,2"/>
    <set mask="011-111-111" tiles="4,3"/>
    <set mask="110-111-110" tiles="4,4"/>
    <set mask="010-111-111" tiles="4,5"/>
    <set mask="011-111-011" tiles="4,6"/>
    <set mask="111-111-010" tiles="4,7"/>
    <set mask="010-111-110" tiles="4,8"/>
    <set mask="010-111-011" tiles="4,9"/>
    <set mask="011-111-010" tiles="4,10"/>
    <set mask="110-111-010" tiles="4,11"/>
    <set mask="010-111-010" tiles="4,12"/>
    <set mask="110-111-011" tiles="4,13"/>
    <set mask="011-111-110" tiles="4,14"/>
    <set mask="padding" tiles="5,0;5,1;5,2;5,3;5,4;5,5;5,6;5,7;5,8;5,9;5,10;5,11"/>
    <set mask="center" tiles="5,12;5,13;5,14;6,0;6,1;6,2;6,3;6,4;6,5;6,6;6,7;6,8;6,9;6,10;6,11;6,12"/>
  </Tileset>
</Data>
