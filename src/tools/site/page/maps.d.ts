// What `tilewright site` writes into maps.js. Positions are pixels from the top left of a map's picture.

type Box = [x: number, y: number, width: number, height: number];

interface Marker {
  name: string;
  type: string;
  room: string;
  box: Box;
  properties: [name: string, value: string][];
}

interface SiteMap {
  id: string;
  title: string;
  /** In the tree of maps. */
  depth: number;
  /** The folder of its levels. */
  tiles: string;
  width: number;
  height: number;
  /** The level that is full size. */
  deepest: number;
  /** The colour that shows where there is no tile, or nothing. */
  background: string;
  rooms: { name: string; box: Box }[];
  markers: Marker[];
}

interface Door {
  from: string;
  marker: number;
  to: string;
  x: number;
  y: number;
}

declare const site: { title: string; maps: [SiteMap, ...SiteMap[]]; doors: Door[] };
