<Data>
  <!-- Each frame fills the cell above its tile. -->
  <sprite name="grass" path="animatedTiles/cave/grass" delay="0.25" posX="0" posY="-8" origX="4" origY="4"/>
  <sprite name="tallGrass" path="animatedTiles/cave/tallGrass" delay="0.25" posX="0" posY="-8" origX="4" origY="4"/>
  <sprite name="flowers" path="animatedTiles/cave/flowers" delay="0.25" posX="0" posY="-8" origX="4" origY="4"/>
</Data>
