// The meeting room, in isometric projection: who sits at the table, who speaks, and under which hat.

import { svg } from "../dom.js";
import { list, t, term } from "../words.js";

const [SIDE, WALL, UNIT] = [10, 3.3, 27];
const MIDDLE = SIDE / 2 + 0.2;
const TABLE = { radius: 2.45, height: 1 };

/** `x` runs down to the right, `y` down to the left, and `z` up. */
const at = (x, y, z = 0) => [(x - y) * UNIT * 0.866, ((x + y) / 2 - z) * UNIT];
const face = (name, ...corners) =>
  svg(`polygon.${name}`, { points: corners.map((corner) => at(...corner)).join(" ") });
const onLeftWall = (name, [y1, y2], [z1, z2]) =>
  face(name, [0, y1, z1], [0, y2, z1], [0, y2, z2], [0, y1, z2]);
const onRightWall = (name, [x1, x2], [z1, z2]) =>
  face(name, [x1, 0, z1], [x2, 0, z1], [x2, 0, z2], [x1, 0, z2]);
const placed = (place, { scale = 1, ...attributes }, ...parts) =>
  svg("g", { transform: `translate(${at(...place)}) scale(${scale})`, ...attributes }, parts);

function disc(name, radius, z) {
  const [cx, cy] = at(MIDDLE, MIDDLE, z);
  return svg(`ellipse.${name}`, { cx, cy, rx: radius * UNIT * 1.225, ry: radius * UNIT * 0.707 });
}

export function room({ people, speaking, round, share, boss }) {
  const crowded = people.length > 7;
  const seated = people.map((person, n) => {
    const angle = Math.PI * (1.25 + (2 * n) / people.length); // the chair sits at the far end
    const toward = (radius, z) => [MIDDLE + radius * Math.cos(angle), MIDDLE + radius * Math.sin(angle), z];
    const speaks = speaking.includes(person.name);
    const place = toward(crowded ? 4.1 : 3.35, 0);
    return {
      ...person,
      n,
      speaks,
      crowded,
      bubble: speaks && speaking.length < 5,
      place,
      desk: toward(1.85, TABLE.height),
    };
  });
  const depth = ({ place }) => place[0] + place[1] - 2 * MIDDLE;
  seated.sort((one, other) => depth(one) - depth(other));
  const names = list(seated.filter((one) => one.speaks).map(described));
  const door = [0.9, 8.7, 0];
  return svg(
    "svg.room",
    {
      viewBox: "-246 -98 492 386",
      role: "img",
      "aria-label": names ? t("room.speaking", { names }) : t("room.quiet"),
    },
    shell(),
    board(round, share),
    plant(),
    disc("rug", 4.3, 0),
    boss && figure({ place: door, n: "boss", speaks: true, bubble: true, crowded }),
    seated.filter((one) => depth(one) <= 0.1).map(figure),
    table(seated),
    seated.filter((one) => depth(one) > 0.1).map(figure),
    seated.map((one) => tag(one, term("member", one.name), depth(one) > 0.1)),
    boss && tag({ place: door, speaks: true, crowded }, t("boss.name"), true),
  );
}

const described = ({ name, hat }) => term("member", name) + (hat ? ` (${term("hat", hat)})` : "");

const shell = () => [
  face("edge-left", [0, SIDE], [SIDE, SIDE], [SIDE, SIDE, -0.35], [0, SIDE, -0.35]),
  face("edge-right", [SIDE, 0], [SIDE, SIDE], [SIDE, SIDE, -0.35], [SIDE, 0, -0.35]),
  face("floor", [0, 0], [SIDE, 0], [SIDE, SIDE], [0, SIDE]),
  onLeftWall("wall-left", [0, SIDE], [0, WALL]),
  onRightWall("wall-right", [0, SIDE], [0, WALL]),
  onLeftWall("door", [7.9, 9.4], [0, 2.6]),
  [1.4, 3.1, 4.8].map((y) => onLeftWall("window", [y, y + 1.5], [1.2, 2.8])),
];

function board(round, share) {
  const [x, y] = at(2.2, 0, 2.4);
  return [
    onRightWall("whiteboard", [1.8, 6.6], [1.55, 3.05]),
    svg(
      "text.chalk",
      { transform: `matrix(.866 .5 0 1 ${x} ${y})` },
      round ? t("talk.round", { n: round }) : "",
    ),
    onRightWall("gauge", [2.2, 6.2], [1.8, 2.05]),
    onRightWall("gauge-filled", [2.2, 2.2 + 4 * share], [1.8, 2.05]),
  ];
}

const plant = () =>
  placed(
    [9.2, 0.8, 0],
    {},
    [-28, 0, 26].map((turn) =>
      svg("ellipse.leaf", { cy: -17, rx: 5.5, ry: 16, transform: `translate(0 -12) rotate(${turn})` }),
    ),
    svg("path.pot", { d: "M-10-14h20l-3 16q-7 4-14 0z" }),
  );

function table(seated) {
  const paper = ({ desk: [x, y, z], speaks }) =>
    face(
      speaks ? "paper.lit" : "paper",
      [x - 0.28, y - 0.22, z],
      [x + 0.28, y - 0.22, z],
      [x + 0.28, y + 0.22, z],
      [x - 0.28, y + 0.22, z],
    );
  return [
    disc("shadow", TABLE.radius * 0.92, 0.35),
    disc("table-edge", TABLE.radius, TABLE.height - 0.22),
    disc("table", TABLE.radius, TABLE.height),
    seated.map(paper),
  ];
}

const figure = ({ place, n, name, hat, speaks, bubble, crowded }) =>
  placed(
    place,
    {
      class: `person${speaks ? " speaks" : ""}`,
      "data-member": name,
      "data-hat": hat,
      scale: crowded ? 0.62 : 1,
    },
    name && svg("title", described({ name, hat })),
    svg(speaks ? "ellipse.halo" : "ellipse.shadow", { rx: speaks ? 24 : 16, ry: speaks ? 13 : 8, cy: -2 }),
    svg("path.coat", {
      d: "M-14-5q-1-30 14-30t14 30q-14 9-28 0z",
      class: `coat-${n === "boss" ? n : n % 5}`,
    }),
    svg("circle.head", { cy: -43, r: 10.5 }),
    svg("path.eyes", { d: "M-3.5-42v1.5M3.5-42v1.5" }),
    hat
      ? svg(
          "g.worn",
          { class: `hat-${hat}` },
          svg("ellipse", { cy: -50, rx: 15, ry: 4.6 }),
          svg("path", { d: "M-8.5-51v-9q8.5-5 17 0v9q-8.5 4-17 0z" }),
        )
      : svg("path.hair", { d: "M-10.5-44a10.5 10.5 0 0 1 21 0q-10-7-21 0z" }),
    bubble &&
      svg(
        "g.speech",
        svg("path", { d: "M21-66h17a7 7 0 0 1 0 14h-16l-8 5 2-7a7 7 0 0 1 5-12z" }),
        [23, 29.5, 36].map((cx) => svg("circle", { cx, cy: -59, r: 1.7 })),
      ),
  );

function tag({ place, speaks, crowded }, name, below) {
  const letters = [...name];
  const most = crowded ? 8 : 14;
  const text = letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : name;
  const width = 14 + [...text].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 12 : 6.6), 0);
  const y = below ? 7 : crowded ? -72 : -87;
  return placed(
    place,
    { class: `tag${speaks ? " speaks" : ""}`, scale: crowded ? 0.8 : 1 },
    svg("rect", { x: -width / 2, y, width, height: 18, rx: 9 }),
    svg("text", { y: y + 13 }, text),
  );
}
