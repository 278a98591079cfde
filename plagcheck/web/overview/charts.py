"""Where the shapes of the overview's SVG charts go."""

import math
from dataclasses import dataclass
from uuid import UUID

from plagcheck.services.overview import listing, names
from plagcheck.services.queue import Group, Link
from plagcheck.services.viewing import Viewer

CHART_WIDTH, CHART_BASE, TALLEST_BAR = 300, 120, 84
GRAPH_WIDTH, GRAPH_HEIGHT = 360, 220
MOST_NODES, MOST_LABELS = 48, 16
MOST_EDGES = 16  # more lie too close together to be picked, and are drawn as one web
PREVIEWED_MEMBERS = 3


@dataclass(frozen=True)
class Bar:
    low: float
    high: float
    count: int
    x: int
    y: int
    width: int
    height: int
    middle: int


def histogram(counts: list[int]) -> list[Bar]:
    """Heights go by the square root, or the few high scores would vanish beside the many low ones."""
    width, most = CHART_WIDTH // len(counts), max(counts)
    bars = []
    for number, count in enumerate(counts):
        if count:
            height = max(3, round(TALLEST_BAR * math.sqrt(count / most)))
            low, high, x = number / len(counts), (number + 1) / len(counts), number * width
            bars.append(Bar(low, high, count, x + 1, CHART_BASE - height, width - 2, height, x + width // 2))
    return bars


@dataclass(frozen=True)
class Node:
    name: str
    x: int
    y: int
    label_x: int
    label_y: int
    anchor: str


@dataclass(frozen=True)
class Edge:
    pair_id: UUID
    a: Node
    b: Node
    state: str
    words: int
    width: int


@dataclass(frozen=True)
class Graph:
    id: UUID
    size: int
    members: list[names.Author]
    other_members: int
    tallies: list[listing.Tally]
    nodes: list[Node]
    edges: list[Edge]
    webs: dict[str, str]  # an SVG path for the pairs in each state
    is_labelled: bool
    is_partial: bool


def graphs(viewer: Viewer, groups: list[Group]) -> list[Graph]:
    drawn = [drawn_members(group) for group in groups]
    authors = names.authors(viewer, (key for keys in drawn for key in keys))
    return [
        graph(group, {key: authors[key] for key in keys if key in authors})
        for group, keys in zip(groups, drawn, strict=True)
    ]


def drawn_members(group: Group) -> list[str]:
    """Of a large group, those in its strongest pairs."""
    strongest: set[str] = set()
    for link in group.links:
        if len(strongest | {link.a, link.b}) > MOST_NODES:
            break
        strongest |= {link.a, link.b}
    return [key for key in group.members if key in strongest]


def graph(group: Group, authors: dict[str, names.Author]) -> Graph:
    nodes = {key: node(one.name, place, len(authors)) for place, (key, one) in enumerate(authors.items())}
    links = [link for link in group.links if link.a in nodes and link.b in nodes]
    webs: dict[str, str] = {}
    for link in links if len(links) > MOST_EDGES else ():
        a, b = nodes[link.a], nodes[link.b]
        webs[link.state] = webs.get(link.state, "") + f"M{a.x} {a.y} {b.x} {b.y}"
    members = list(authors.values())[:PREVIEWED_MEMBERS]
    return Graph(
        id=group.id,
        size=len(group.members),
        members=members,
        other_members=len(group.members) - len(members),
        tallies=listing.tallies(group.links),
        nodes=list(nodes.values()),
        edges=[] if webs else [edge(link, nodes) for link in reversed(links)],
        webs=webs,
        is_labelled=len(nodes) <= MOST_LABELS,
        is_partial=len(links) < len(group.links),
    )


def edge(link: Link, nodes: dict[str, Node]) -> Edge:
    width = min(7, 1 + round(math.sqrt(link.words) / 4))
    return Edge(UUID(link.id), nodes[link.a], nodes[link.b], link.state, link.words, width)


def node(name: str, place: int, count: int) -> Node:
    """On a circle, with its label outside it."""
    if count == 2:  # side by side, with the labels below
        left, top = GRAPH_WIDTH * (1 + 2 * place) // 4, GRAPH_HEIGHT // 2
        return Node(name, left, top, left, top + 24, "middle")
    angle = 2 * math.pi * place / count
    across, down = math.sin(angle), -math.cos(angle)
    radius = 76 if count <= MOST_LABELS else 98
    x, y = GRAPH_WIDTH / 2 + radius * across, GRAPH_HEIGHT / 2 + radius * down
    anchor = "middle" if abs(across) < 0.1 else "start" if across > 0 else "end"
    lift = 18 if anchor == "middle" else 10
    return Node(
        name,
        round(x),
        round(y),
        round(x + (0 if anchor == "middle" else math.copysign(11, across))),
        round(y + lift * down + 4),
        anchor,
    )
