"""Scenes that are nowhere: rhythm, order and disorder."""

from companion.games.turing.deck.canvas import Canvas
from companion.games.turing.deck.motifs import HEAD
from companion.games.turing.deck.outlines import (
    between,
    blob,
    box,
    curve,
    distance,
    flipped,
    land,
    oval,
    path,
    placed,
    polar,
    radial,
    sine,
    spread,
    swell,
    taper,
)
from companion.games.turing.deck.palettes import mix


def rays(c: Canvas) -> None:
    """An icon, in glory."""
    p, y = c.palette, (50, 42, 50)[c.take]
    c.flat(p.air(0.08))
    count = (24, 16, 36)[c.take]
    for n in range(count):
        angle, twist = 360 * n / count, (0, 0, 40)[c.take]
        edge = [
            [polar(50, y, r, angle + side + twist * r / 80) for r in spread(0, 80, 10)]
            for side in (0, 180 / count)
        ]
        c.fill((*edge[0], *reversed(edge[1])), p.air(0.4) if n % 2 else mix(p.air(0.2), p.hot, 0.6))
    c.fill(radial(50, y, 48, lambda n: 27 if n % 2 else 32), p.cool)
    c.disc(50, y, 26, p.air(0))
    for n in range(40):
        c.disc(*polar(50, y, 24, n * 9), 0.6, p.air(0.8))
    c.motif(c.hero, 50, y, 37, p.air(0))
    if c.take == 1:
        for u in spread(4, 96, 11):
            c.figure(u, 104, c.dice(17, 24), p.air(1))
    for angle in ((0, 45, 90, 135, 180, 225, 270, 315), (180, 225, 315, 0), (45, 135, 225, 315))[c.take]:
        u, v = polar(50, y, (41, 40, 50)[c.take], angle)
        radius = (7.5, 8.5, 11)[c.take]
        c.disc(u, v, radius, p.air(1))
        c.stamp(c.echo, u, v, radius * 1.45, p.air(0), p.air(1))


def vortex(c: Canvas) -> None:
    """Everything is drawn in."""
    p, dice = c.palette, c.dice
    (x, y), arms, wind = ((56, 54), (42, 44), (50, 50))[c.take], (5, 8, 3)[c.take], (420, -250, 700)[c.take]
    c.flat(p.tone(0.15))
    for arm in range(arms):
        for offset, width, light in ((0, 0.5, 0.55), (0.15, 0.22, 0.85), (0.7, 0.05, 0.7)):
            edge = [
                [
                    polar(x, y, 90 * t * t + 2, 360 * (arm + offset + side) / arms + wind * t)
                    for t in spread(0, 1, 70)
                ]
                for side in (0, width)
            ]
            c.fill((*edge[0], *reversed(edge[1])), mix(p.tone(light), p.cool, arm % 2 * 0.5))
    c.glow(x, y, 36, p.dark, 0.3)
    for n, t in enumerate(spread(0, 1, 7)):
        u, v = polar(x, y, 25 + 22 * t, 200 + n * 52)
        c.glow(u, v, 8 + t * 8, p.dark, 0.2)
        c.motif(c.echo, u, v, 8 + t * 11, p.dark, n * 52 + dice(-20, 20), p.light)
    c.motif(c.hero, x, y, 33, p.dark, dice(-35, 35))


def currents(c: Canvas) -> None:
    """Brush strokes stream round whatever stands in their way."""
    p, dice = c.palette, c.dice
    hero, echo = (((62, 40), (20, 78)), ((38, 58), (80, 20)), ((42, 38), (78, 78)))[c.take]
    c.flat(p.air(0.15))
    wave, heading = swell(dice, 34, 130), (-20, -75, 15)[c.take]
    for _stroke in range(300):
        spine = [(dice(-8, 104), dice(-4, 108))]
        for _step in range(6):
            u, v = spine[-1]
            across, down = polar(0, 0, 1, heading + wave(u + v * 0.4))
            for (ox, oy), reach in ((hero, 30), (echo, -18)):
                gap = distance((u, v), (ox, oy)) + 0.1
                pull = reach * reach * reach / (gap * gap * gap * gap) * 1.5
                across, down = across - (v - oy) * pull, down + (u - ox) * pull
            spine.append(
                between((u, v), (u + across, v + down), 2.8 / (distance((0, 0), (across, down)) + 0.01))
            )
        near = min(distance(spine[0], hero) - 24, distance(spine[0], echo) - 13)
        colour = p.air(dice(0.6, 1)) if near < 7 else p.air(dice(0.2, 0.65))
        c.line(tuple(spine), dice.pick((p.hot, p.cool)) if dice.odds(0.13) else colour, dice(0.8, 2.2))
    for (u, v), name, size in ((hero, c.hero, 50), (echo, c.echo, 23)):
        c.halo(name, u, v, size, p.air(0), 3.5)
        c.motif(name, u, v, size, p.air(0))


def shards(c: Canvas) -> None:
    """The moment of breaking."""
    p, dice = c.palette, c.dice
    x, y = ((56, 44), (40, 52), (52, 60))[c.take]
    c.flat(p.air(1))
    angles = [n * 40 + dice(-12, 12) for n in range(9)]
    radii = [[0, dice(15, 26), dice(36, 52), 110] for _angle in angles]
    for n, angle in enumerate(angles):
        after = (n + 1) % 9
        for ring in range(3):
            corners = ((n, ring), (n, ring + 1), (after, ring + 1), (after, ring))
            shard = tuple(polar(x, y, radii[k][r], angles[k]) for k, r in corners)
            glass = p.air(dice(0, 0.26) + (ring == 2) * dice(0, 0.4))
            with c.inside(shard, *polar(0, 0, 1.4 + ring * 1.5 + dice(0, 1.4), angle + 20)):
                c.fill(box(-20, -20, 140, 140), glass)
                c.stamp(c.hero, 50, 50, 74, p.against(p.air(0.1)), glass)
                c.fill((shard[0], shard[1], between(shard[1], shard[2], 0.25)), p.light, 0.2)
    u, v = (86, 15) if c.take == 1 else (15, 85)
    c.fill(radial(u, v, 14, lambda n: dice(11, 14) + n % 2 * dice(4, 12)), p.air(1))
    c.motif(c.echo, u, v, 19, p.air(1), dice(-20, 20))


def tiles(c: Canvas) -> None:
    """A quilt of plain forms."""
    p, dice, count = c.palette, c.dice, (4, 5, 6)[c.take]
    side = 100 / count
    c.flat(p.tone(0.5))
    forms = (
        ((-50, -50), *oval(-50, -50, 100, 0, 0, 90)),
        ((-50, -50), (50, -50), (-50, 50)),
        oval(0, 0, 36),
        oval(0, -50, 50, 0, 0, 180),
        path("M-50,-50 L-25,50 L0,-50 L25,50 L50,-50"),
        oval(-50, -50, 100, 0, 0, 90) + oval(-50, -50, 50, 0, 90, 0),
    )
    for n in range(count * count):
        u, v = (n % count + 0.5) * side, (n // count + 0.5) * side
        ground, ink = dice.shuffled(p.colours)[:2]
        c.fill(box(u - side / 2, v - side / 2, side + 0.3, side + 0.3), ground)
        if n in ((0, 7, 13), (3, 14, 20), (0, 11, 30, 34))[c.take]:
            c.stamp(c.echo, u, v, side * 0.8, p.opposite(ground), ground)
        else:
            c.fill(placed(dice.pick(forms), u, v, side / 100, 90 * dice.whole(0, 3)), ink)
    left, top, span = ((1, 1, 2), (0, 1, 3), (2, 2, 3))[c.take]
    c.fill(box(left * side, top * side, span * side, span * side), p.air(0))
    c.motif(c.hero, (left + span / 2) * side, (top + span / 2) * side, span * side * 0.82, p.air(0))


def crowd(c: Canvas) -> None:
    """One is not like the others."""
    p, dice = c.palette, c.dice
    x, y = ((66, 62), (36, 38), (50, 50))[c.take]
    ground = p.air(0.75) if c.take == 1 else p.air(0.12)
    c.flat(ground)
    ink = mix(ground, p.opposite(ground), 0.55)
    if c.take == 2:
        spots = [
            (*polar(x, y, r, a), a + 90)
            for r, n in ((31, 11), (48, 16), (65, 20))
            for a in spread(0, 360, n + 1)[1:]
        ]
    else:
        spots = [
            (n % 6 * 19 + n // 6 % 2 * 9.5 - 2, n // 6 * 17 + 7, c.take * dice(-30, 30)) for n in range(36)
        ]
    for u, v, turn in spots:
        if distance((u, v), (x, y)) > 24 and -6 < u < 106 and -6 < v < 106:
            c.stamp(c.echo, u, v, 15, mix(ink, p.cool, dice(0, 0.5)), ground, turn)
    c.glow(x, y, 30, p.light, 0.12)
    c.motif(c.hero, x, y, 35, mix(ground, p.light, 0.5), dice(-12, 12))


def halves(c: Canvas) -> None:
    """Day and night, and a thing that belongs to both."""
    p, dice = c.palette, c.dice
    border = (
        tuple((50 + 11 * sine(v * 3.6), v) for v in spread(-1, 101, 40)),
        tuple((t + dice(-3, 3), 100 - t + dice(-3, 3)) for t in spread(-6, 106, 20)),
        ((101, 50), (-1, 50)),
    )[c.take]
    night = (*border, *(((101, 101), (101, -1)), ((110, 110),), ((-1, 101), (101, 101)))[c.take])
    c.flat(p.tone(0.92))
    for radius in spread(8, 120, 15):
        c.ring(12, 12, radius, p.tone(0.72), 3.2 - radius / 45)
    where = (50, 27, 44) if c.take == 2 else (50, 50, 62)
    c.stamp(c.hero, *where, p.tone(0.1), p.tone(0.92))
    c.motif(c.echo, 14, 14, 19, p.light)
    with c.inside(night):
        c.wash(p.tone(0.25), p.dark)
        c.stars(90)
        if c.take == 2:
            c.stamp(c.echo, 50, 73, 44, p.against(p.dark, 35), p.dark, 180)
        else:
            c.stamp(c.hero, *where, p.against(p.dark, 35), p.dark)
        c.motif(c.hero if c.take == 2 else c.echo, 86, 86, 19, p.dark, 180, p.light)


def maze(c: Canvas) -> None:
    """Something waits at the heart of a labyrinth."""
    p, dice = c.palette, c.dice
    ground, wall = p.air(0.1), p.air(0.62)
    c.flat(ground)
    x, y = ((54, 46), (64, 36), (40, 40))[c.take]
    if c.take == 0:
        for radius in spread(23, 77, 9):
            angle = start = dice(0, 360)
            while angle < start + 330:
                end = min(angle + dice(40, 130), start + 345)
                c.line(oval(x, y, radius, 0, angle, end), wall, 2.4)
                middle = dice(angle, end)
                c.line((polar(x, y, radius, middle), polar(x, y, radius + 6.7, middle)), wall, 2.4)
                angle = end + 400 / radius
    for n in range(144 if c.take else 0):
        u, v, way = n % 12 * 9, n // 12 * 9, dice.odds(0.5)
        colour = mix(wall, p.cool, (u + v) / 260)
        if c.take == 1:
            c.line(((u, v + 9 * way), (u + 9, v + 9 - 9 * way)), colour, 2.3)
        else:
            c.line(oval(u + 9 * way, v, 4.5, 0, 90 * way, 90 + 90 * way), colour, 2.6)
            c.line(oval(u + 9 - 9 * way, v + 9, 4.5, 0, 180 + 90 * way, 270 + 90 * way), colour, 2.6)
    u, v = (14, 86) if x > 50 else (85, 85)
    way_in = curve((u, v), (100 - u, 100), (u, 20), (u - (50 - u) * 0.5, -20), (x, y), steps=150)
    thread = tuple(polar(*at, 9 * sine(n * 1.2), n * 13) for n, at in enumerate(way_in))
    c.line(thread, ground, 3)
    c.line(thread, p.against(ground), 1)
    for name, at, size in ((c.hero, (x, y), 36), (c.echo, (u, v), 18)):
        if c.take:
            c.halo(name, *at, size, p.air(1), size / 8)
        else:
            c.disc(*at, size * 0.64, p.air(1))
        c.motif(name, *at, size, p.air(1))


def balance(c: Canvas) -> None:
    """A mobile, scales or a cairn: all of it could fall."""
    p, dice = c.palette, c.dice
    ground, ink = p.air(0.06), p.air(1)
    c.flat(ground)
    for _patch in range(4):
        c.fill(blob(dice, dice(10, 90), dice(10, 90), dice(18, 32)), dice.pick((p.air(0.4), p.cool)), 0.25)
    colours = (p.hot, p.cool, p.air(0.6), ink)
    if c.take == 0:
        x, y = 44.0, 0.0
        for n, (left, right) in enumerate(((20, 26), (15, 14), (-7, -16), (13, 10))):
            bar = curve((x - left, y + 18), (x, y + 7), (x + right, y + 16))
            c.line(((x, y), between(bar[5], bar[6], 0.1)), ink, 0.4)
            c.line(bar, ink, 0.8)
            u, v = bar[0]
            c.line(((u, v), (u, v + (6 if n else 22))), ink, 0.4)
            if n:
                c.fill(blob(dice, u, v + 9, 6.5 - n * 0.6, 0.3), colours[n - 1])
            x, y = bar[-1]
        c.line(((x, y), (x, y + 12)), ink, 0.4)
        c.motif(c.hero, 24, 58, 42, ground)
        c.motif(c.echo, x, y + 19, 20, ground)
    elif c.take == 1:
        c.fill(box(0, 90, 100, 11), p.air(0.6))
        c.fill(((50, 68), (62, 90), (38, 90)), p.cool)
        c.line(placed(((-44, 0), (44, 0)), 50, 67, 1, 15), ink, 1.8)
        c.motif(c.hero, 31, 36, 46, ground, 15)
        c.motif(c.echo, 87, 67, 17, ground, 15, ink)
    else:
        y = 94.0
        c.fill(box(0, y - 1, 100, 8), p.air(0.6))
        for n, (across, down) in enumerate(((20, 6), (6, 6), (26, 2), (5, 5), (14, 4), (3.5, 3.5))):
            c.fill(
                placed(oval(0, 0, across, down), 50 + dice(-5, 5), y - down, 1, dice(-6, 6)), colours[n % 4]
            )
            y -= 2 * down - 0.3
        c.motif(c.hero, 50, y - 17, 37, ground, -9)
        c.motif(c.echo, 83, 81, 24, ground)


def ripples(c: Canvas) -> None:
    """Two things call to each other, or one rings out alone."""
    p = c.palette
    c.flat(p.air(0))
    if c.take:
        x, y = (56, 54) if c.take == 1 else (42, 44)
        for n, reach in enumerate(spread(62, 3, 17)):
            bright = (
                (p.hot, p.air(0.5), p.cool, p.air(0.9))[n // 2 % 4] if c.take == 1 else p.air(n / 20 + 0.2)
            )
            c.halo(c.hero, x, y, 52, bright if n % 2 else p.air(0), reach)
        c.motif(c.hero, x, y, 52, p.air(0))
        u = 16 if c.take == 1 else 84
        c.halo(c.echo, u, u, 20, p.air(1), 3)
        c.motif(c.echo, u, u, 20, p.air(1))
        return
    for n, radius in enumerate(spread(110, 24, 17)):
        c.disc(34, 36, radius, p.air(0.12 + n / 26 if n % 2 else n / 60))
    for radius in spread(15, 95, 17):
        c.ring(76, 76, radius, p.against(p.air(0.3)), 2.6 - radius / 40, 0.85)
    for name, x, y, size, ground in ((c.hero, 34, 36, 36, p.air(0)), (c.echo, 76, 76, 21, p.air(1))):
        c.disc(x, y, size * 0.65, ground)
        c.motif(name, x, y, size, ground)


def melting(c: Canvas) -> None:
    """Nothing keeps its shape."""
    p, dice, x = c.palette, c.dice, (46, 58, 40)[c.take]
    ground = p.air(0.05)
    c.wash(ground, p.air(0.25))
    for n, colour in enumerate((p.air(0.35), p.cool, p.air(0.85))):
        edge, u, top = [(-6.0, -1.0)], -6.0, 24 - n * 10
        while u < 104:
            half, length = dice(1.3, 3.2), dice(3, 14) + dice(0, 1) * abs(u - x) * (1.1 - n * 0.3)
            edge += [
                *oval(u + half, top + length, half, 0, 180, 0),
                *oval(u + half * 2 + 2, top + dice(-2, 2), 2, 0, 180, 360),
            ]
            u += half * 2 + 4
        c.fill((*edge, (u, -1)), colour)
    body = p.against(ground)
    for radius, colour in ((40, mix(body, ground, 0.6)), (31, body)):
        c.fill(tuple((u, 90 + (v - 90) * 0.2) for u, v in blob(dice, x + 4, 90, radius, 0.25)), colour)
    for offset in (-9, -4, 1, 6, 10):
        end = 90 if offset in (-4, 6) else dice(74, 82)
        c.line(((x + offset, 52), (x + offset, end)), body, dice(1.2, 2.8))
        c.disc(x + offset, end, 1.9, body)
    c.motif(c.hero, x, 48, 46, ground, dice(-14, 14))
    c.motif(c.echo, x + (24 if x < 50 else -22), 82, 18, ground, 20, p.opposite(ground))


def blot(c: Canvas) -> None:
    """An ink blot: see in it what you will."""
    p, dice = c.palette, c.dice
    paper, ink = p.light, p.dark
    c.flat(paper)
    for colour, count, reach, opacity in (
        (p.tone(0.6), 5, 32, 0.5),
        (p.hot, 5, 30, 0.65),
        (p.tone(0.35), 9, 27, 0.7),
        (ink, 9, 15, 0.9),
    ):
        for _stain in range(count):
            u, v = 50 + dice(0, reach), dice(14, 86)
            stain = blob(dice, u, v, dice(4, 13), 0.55)
            tail = curve((u, v), (u + dice(0, 22), v + dice(-16, 16)), (u + dice(-4, 20), v + (v - 50) * 0.6))
            for run in (stain, taper(tail, 3)):
                c.fill(run, colour, opacity)
                c.fill(flipped(run, 50), colour, opacity)
            for _splash in range(2):
                across, down, radius = dice(8, 46), dice(4, 96), dice(0.3, 1.2)
                for way in (-1, 1):
                    c.disc(50 + way * across, down, radius, colour, opacity)
    y = (46, 58, 38)[c.take]
    c.fill(radial(50, y, 72, lambda n: 21 + 2 * sine(n * 35 + 90) + sine(n * 65 + 90)), ink)
    c.stamp(c.hero, 50, y, 33, paper, ink)
    for way in (-1, 1):
        c.motif(c.echo, 50 + way * 37, 86 if y < 50 else 14, 19, paper, way * 20, ink)


def scattering(c: Canvas) -> None:
    """One thing comes apart into a flock of another."""
    p, dice = c.palette, c.dice
    sky = c.sky()
    (x, y), end = (((32, 64), (96, 6)), ((68, 34), (4, 92)), ((50, 70), (50, 0)))[c.take]
    for bend in (-34, -12, 14, 36):
        gust = curve(
            (x, y),
            (50 + bend, 50 + bend * (c.take < 2)),
            (end[0] + bend, end[1] + bend * (c.take < 2) / 2),
            steps=20,
        )
        c.fill(taper(gust, 0, 12), p.light if p.night else p.cool, 0.16)
    c.motif(c.hero, x, y, 52, sky, dice(-10, 10))
    colours = (p.against(sky), p.opposite(sky), p.cool)
    for _crumb in range(130):
        t = dice(0.12, 0.6)
        u, v = between((x, y), end, t)
        c.fill(
            placed(box(-1, -1, 2, 2), u + dice(-17, 17), v + dice(-14, 14), dice(0.2, 1.1), dice(0, 90)),
            sky if t < 0.3 else colours[0],
        )
    gap = distance((x, y), end)
    for u, v in c.scattered(17, 11, lambda at: distance(at, (x, y)) > 27 and distance(at, end) < gap * 0.72):
        size = 3 + distance((u, v), (x, y)) / 6.5
        c.stamp(c.echo, u, v, size, dice.pick(colours[:2]), sky, dice(-40, 40))


def mind(c: Canvas) -> None:
    """What somebody is thinking of."""
    p, dice = c.palette, c.dice
    ground = (p.light, p.hot, p.tone(0.8))[c.take]
    c.flat(ground)
    head = placed(flipped(HEAD) if c.take == 1 else HEAD, (42, 58, 43)[c.take], 53, 0.95)
    x = (39, 61, 40)[c.take]
    for scale in spread(1.9, 1.1, 7):
        c.fill(tuple(between((x, 60), at, scale) for at in head), p.cool, 0.13)
    with c.inside(head):
        c.wash(p.dark, p.tone(0.36))
        c.stars(80, 70)
        for n in range(4):
            c.fill(
                placed(land(swell(dice, 2 + c.take * 2, 30 + c.take * 14)), 0, 71 + n * 8),
                p.tone(0.6 - n * 0.15),
            )
        c.glow(x, 37, 29, p.tone(0.6), 0.1)
    c.motif(c.hero, x, 37, 37, p.tone(0.2))
    way = -1 if c.take == 1 else 1
    c.line(oval(x + way * 26, 46, 3.6, 2, 10, 170), p.light, 0.7)
    for n, (u, v) in enumerate(((44, 74), (50, 52), (47, 22))):
        c.motif(c.echo, x + way * u, v, 9 + n * 5, ground, dice(-20, 20), p.opposite(ground))
