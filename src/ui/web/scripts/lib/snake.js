// Where the tiles of a line lie on a table of limited width. Half a tile is one unit.
//
// The first drop stays in the middle. The right arm winds downwards and the left arm, its mirror
// through the centre, upwards, so no tile ever moves once it is laid.

const isDouble = ([a, b]) => a === b;

/** The places of one arm's tiles, going out from a first drop that reaches `start` units each way. */
function arm(tiles, start, reach) {
  // `tip` is where the next tile begins; `girth` is how far the last one sticks out sideways.
  let [tip, y, heading, girth, hasJustTurned] = [start, 0, 1, 0.5, false];
  return tiles.map((tile) => {
    const isCrosswise = isDouble(tile) && !hasJustTurned;
    const length = isCrosswise ? 1 : 2;
    if (tip * heading + length > reach) {
      const corner = { x: tip - heading / 2, y: y + girth + 1, angle: 90 };
      [y, heading, hasJustTurned] = [corner.y + 1.5, -heading, true];
      return corner;
    }
    const place = { x: tip + (heading * length) / 2, y, angle: isCrosswise ? 90 : 90 - heading * 90 };
    [tip, girth, hasJustTurned] = [tip + heading * length, isCrosswise ? 1 : 0.5, false];
    return place;
  });
}

/**
 * A place for each of `tiles`, which run from left to right, with the first drop at index `first`.
 * A place is a centre, and the angle from the tile's left half to its right.
 */
export function snake(tiles, first, width) {
  const isCrosswise = isDouble(tiles[first]);
  const outwards = (side) => arm(side, isCrosswise ? 0.5 : 1, width / 2);
  const left = outwards(tiles.slice(0, first).reverse()).reverse();
  return [
    ...left.map(({ x, y, angle }) => ({ x: -x, y: -y, angle })),
    { x: 0, y: 0, angle: isCrosswise ? 90 : 0 },
    ...outwards(tiles.slice(first + 1)),
  ];
}
