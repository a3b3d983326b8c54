// What is at a point: { item }, with a `side` for a port or a `corner` for a resize handle.

import {
  SIDES,
  corners,
  distance,
  distanceToPath,
  grown,
  holds,
  portOf,
  size,
} from "../geometry.js";

export const GROUP_TITLE = 24; // units above a group

// The ends of lines at a port, each { line, which }.
export function endsAt(editor, box, side) {
  return editor.scene.lines.flatMap((line) =>
    ["start", "end"]
      .filter((which) => line[which].box === box.key && line[which].side === side)
      .map((which) => ({ line, which })),
  );
}

// `slack` is how many px a pointer may miss by.
export function targetAt(editor, point, slack) {
  const reach = slack / editor.view.scale;
  // On a box that looks small, handles and ports shrink so as to leave something to drag.
  const isNear = (box, spot) =>
    distance(spot, point) <= Math.min(reach * 1.5, Math.min(...size(box.rect)) / 3);
  const { single, link } = editor;
  const near = editor.scene.boxes.filter((box) =>
    holds(grown(box.rect, reach + GROUP_TITLE), point),
  );
  near.reverse(); // the topmost first

  if (single?.rect && editor.editable && !link) {
    const corner = corners(single.rect).findIndex((spot) => isNear(single, spot));
    if (corner >= 0) return { item: single, corner };
  }
  if (single?.points && !link) {
    const ends = { start: single.points[0], end: single.points.at(-1) };
    const which = Object.keys(ends).find((name) => distance(ends[name], point) <= reach);
    if (which) return { item: editor.scene.items.get(single[which].box), side: single[which].side };
  }
  for (const item of near) {
    const side = SIDES.find((name) => isNear(item, portOf(item.rect, name)));
    if (side) return { item, side };
  }
  const labelled = !link && editor.scene.lines.findLast(({ tag }) => tag && holds(tag, point));
  if (labelled) return { item: labelled };
  const solid = near.filter(({ kind }) => kind === "box");
  const item =
    solid.find((box) => holds(grown(box.rect, link ? reach : 0), point)) ??
    (link ? null : nearestLine(editor, point, reach));
  return item ? { item } : groupAt(near, point, reach, !link);
}

function nearestLine(editor, point, reach) {
  let nearest = null;
  for (const line of editor.scene.lines) {
    const away = distanceToPath(line.points, point);
    if (away <= reach) [nearest, reach] = [line, away];
  }
  return nearest;
}

// A group is held by its edge or its title. `inside` marks a point that is on neither.
function groupAt(boxes, point, reach, orInside) {
  const groups = boxes.filter(({ kind }) => kind === "group");
  const edged = groups.find(({ rect }) => {
    const [left, top, right, bottom] = grown(rect, reach);
    const outer = [left, Math.min(top, rect[1] - GROUP_TITLE), right, bottom];
    return holds(outer, point) && !holds(grown(rect, -reach), point);
  });
  if (edged) return { item: edged };
  const [item] = groups
    .filter(({ rect }) => holds(rect, point))
    .sort((a, b) => size(a.rect)[0] - size(b.rect)[0]);
  return item && orInside ? { item, inside: true } : null;
}
