"""Scenes that are somewhere: each has ground, depth and weather."""

from companion.games.turing.deck.canvas import Canvas
from companion.games.turing.deck.motifs import MOTIFS
from companion.games.turing.deck.outlines import (
    Run,
    between,
    blob,
    box,
    curve,
    distance,
    land,
    oval,
    path,
    placed,
    polar,
    sine,
    spread,
    swell,
    taper,
)
from companion.games.turing.deck.palettes import mix


def _ridge(c: Canvas, y: float, height: float, length: float, colour: str, furrows: int = 0) -> Run:
    wave = swell(c.dice, height, length)
    ridge = land(lambda x: y + wave(x))
    c.fill(ridge, colour)
    for n in range(1, furrows + 1):
        furrow = tuple((x, y + wave(x + n * 2) + n * (1.3 + n * 0.2 + x / 90)) for x in spread(-1, 101, 40))
        c.line(furrow, c.palette.light, 0.3, 0.22)
    return ridge


def hills(c: Canvas) -> None:
    """Something enormous rises behind the hills."""
    p, x = c.palette, (58, 36, 50)[c.take]
    sky = c.sky(70)
    c.glow(x, 38, 46, p.light)
    c.motif(c.hero, x, 37, 62, sky, c.dice(-12, 12))
    for n, light in enumerate((0.52, 0.38, 0.22)):
        ridge = _ridge(c, 63 + n * 9, 5, 100 - n * 12, p.tone(light - 0.1 * p.night), 5)
        for spot in ((5, 44), (12, 38), (41,))[n]:
            u, v = ridge[spot]
            c.motif(c.echo, u, v - 2 - n * 2, 7 + n * 5, p.tone(light), body=p.light if n < 2 else "")
    u, v = _ridge(c, 93, 3, 120, p.dark)[11]
    c.figure(u, v + 1, 17, p.light if p.night else p.dark)


def sea(c: Canvas) -> None:
    """A still night or noon, and a long reflection."""
    p, dice, horizon, x = c.palette, c.dice, (60, 52, 68)[c.take], (50, 64, 38)[c.take]
    sky = c.sky(horizon)
    for _streak in range(6):
        u, v = dice(-10, 90), dice(8, horizon - 6)
        c.line(((u, v), (u + dice(14, 34), v)), p.light, dice(0.8, 2.6), 0.28)
    y, size = (horizon - 14, 84) if c.take == 2 else (horizon / 2, horizon * 0.7)
    c.glow(x, y, size * 0.85, p.light, 0.08)
    c.motif(c.hero, x, y, size, sky)
    c.wash(p.tone(0.36), p.tone(0.02), horizon, bands=18)
    for depth in spread(0.02, 1, 20):
        y, reach = horizon + depth * (100 - horizon), dice(3, 9) + depth * 9
        u = x + dice(-4, 4)
        c.line(
            ((u - reach, y), (u + reach, y)), dice.pick((p.against(sky), p.light)), 0.4 + depth * 0.8, 0.85
        )
        for _ripple in range(3):
            u = dice(0, 100)
            c.line(((u, y), (u + 2 + depth * 9, y)), p.tone(0.6), 0.3, 0.6)
    u = 20 if x >= 50 else 78
    for radius in (9, 13, 18):
        c.line(oval(u, 90, radius, radius / 5), p.light, 0.3, 0.6)
    c.motif(c.echo, u, 81, 21, p.tone(0.1), dice(-14, 14))


def storm(c: Canvas) -> None:
    """Curling waves toss the hero about, under rain or lightning."""
    p, dice = c.palette, c.dice
    c.wash(p.tone(0.1), p.tone(0.6), 0, 70)
    for n in range(9):
        c.fill(blob(dice, n * 13, dice(-4, 6), dice(10, 17)), p.dark, 0.55)
    if c.take != 1:
        bolt = path("M0,0 L-9,22 L-2,21 L-10,42 L-5,41 L-12,62 L3,35 L-3,36 L7,14 L0,15 L7,0")
        c.fill(placed(bolt, 86 if c.take else 20, 0), p.light)
    for _drop in range(70):
        u, v = dice(0, 110), dice(-5, 70)
        c.line(((u, v), (u - 3, v + 8)), p.light, 0.25, 0.45)
    c.motif(c.hero, (58, 44, 40)[c.take], 41, 48, p.tone(0.35), dice.pick((-24, 22)))
    crest = path(
        "M-22,14 C-8,12 -8,-12 6,-12 C15,-12 18,-3 12,0 C12,-6 3,-6 3,2 C3,10 12,14 24,14 L24,50 L-22,50"
    )
    for row, light in enumerate((0.55, 0.38, 0.22, 0.08)):
        scale, y = 0.62 + row * 0.17, 60 + row * 11
        if row == 3:
            u = 80 if c.take else 20
            c.halo(c.echo, u, 69, 22, p.dark, 1.4)
            c.motif(c.echo, u, 69, 22, p.dark)
        for x in spread(dice(-14, 0), 112, 6 - row // 2 * 2 + (row == 2)):
            lift = dice(-3, 3)
            c.fill(placed(crest, x, y + lift, scale), p.tone(light))
            c.line(placed(crest[:56], x, y + lift, scale), p.light, 0.5 + row * 0.2)
            c.line(placed(crest[:28], x + 2.5, y + lift + 4.5, scale), p.tone(light + 0.25), 0.5)
            for _spray in range(4):
                c.disc(x + dice(10, 20) * scale, y + lift - dice(2, 15) * scale, dice(0.3, 0.8), p.light)


def plaza(c: Canvas) -> None:
    """An empty chequered square, with long shadows."""
    p, horizon, far = c.palette, 54, (30, 72, 50)[c.take]
    sky = c.sky(horizon)
    c.disc(far, 22, 14, p.light, 0.85)
    c.stamp(c.echo, far, 22, 19, p.against(p.light), p.light)
    c.fill(box(0, horizon, 100, 50), p.tone(0.88))
    depths = [1 / (1 + n * 0.42) for n in range(16)]
    for row in range(15):
        for column in range(-14 + row % 2, 15, 2):
            corners = ((column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1))
            tile = tuple((far + u * 26 * depths[v], horizon - 6.3 + 53 * depths[v]) for u, v in corners)
            if -30 < tile[0][0] < 110:
                c.fill(tile, p.tone(0.3 + row * 0.03))
    for edge, way in (((100, -1),), ((0, 1),), ((0, 1), (100, -1)))[c.take]:
        wall = path("M0,8 L24,32 L24,58 L0,72")
        c.fill(tuple((edge + way * u, v) for u, v in wall), p.tone(0.16))
        for u, width, top, foot in ((4.5, 3, 32, 70), (13, 2.3, 37, 65), (20, 1.7, 41, 61)):
            x = edge + way * u
            c.fill(
                (*oval(x, top, width, width * 2, 180, 360), (x + width, foot - 2), (x - width, foot - 2)),
                p.tone(0.8),
            )
    x, lean = (58, 42, 50)[c.take], (1.2, -1.2, 0.9)[c.take]
    c.silhouette(
        c.hero,
        lambda run: tuple((x + u * 0.42 + (50 - v) * lean * 0.3, 84 + (50 - v) * 0.15) for u, v in run),
        30,
        p.dark,
    )
    c.motif(c.hero, x, 62, 44, sky if p.night else p.tone(0.75))
    c.figure((14, 88, 30)[c.take], 70, 13, p.dark)


def forest(c: Canvas) -> None:
    """A light among the trees."""
    if c.take == 1:
        _canopy(c)
        return
    p, dice, x = c.palette, c.dice, 60 if c.take else 48
    c.wash(p.tone(0.3), p.tone(0.72))
    c.glow(x, 54, 52, p.light, 0.14)
    for layer, light in enumerate((0.58, 0.34, 0.04)):
        _ridge(c, 76 + layer * 9, 2.5, 60, p.tone(light))
        for u in spread(2, 98, (13, 8, 6)[layer]):
            u, width, lean = u + dice(-3, 3), (1.6, 3.2, 6)[layer] * dice(0.7, 1.2), dice(-7, 7)
            if abs(u - x) < (0, 18, 26)[layer]:
                continue
            trunk = curve((u, 82 + layer * 10), (u - lean, 50), (u + lean, -4))
            c.fill(taper(trunk, width * 1.2, width * 0.6), p.tone(light))
            for n in (5, 7, 8):
                (bx, by), way = trunk[n], dice.pick((-1, 1))
                bough = curve((bx, by), (bx + way * 9, by - 4), (bx + way * dice(9, 18), by - 19))
                c.fill(taper(bough, width * 0.45), p.tone(light))
        if layer == 1:
            c.motif(c.hero, x, 56, 40, p.tone(0.85))
    for u, v in c.scattered(6, 20, lambda at: at[1] < 45 and distance(at, (x, 56)) > 30):
        c.line(((u, 0), (u, v - 4)), p.light, 0.25)
        c.glow(u, v, 9, p.light, 0.07)
        c.stamp(c.echo, u, v, 11, p.light, p.tone(0.3), dice(-15, 15))
    for _firefly in range(26):
        c.disc(dice(0, 100), dice(55, 98), dice(0.3, 0.7), p.against(p.dark, 40))


def _canopy(c: Canvas) -> None:
    """The same forest, seen from flat on one's back."""
    p, dice = c.palette, c.dice
    c.flat(p.tone(0.6))
    c.glow(50, 48, 62, p.light, 0.25)
    for count, light, width, gap in ((19, 0.55, 4, 23), (11, 0.33, 7, 27), (7, 0.04, 13, 31)):
        for n in range(count):
            angle = n * 360 / count + dice(-9, 9) + count
            trunk = curve(
                polar(50, 48, 76, angle), polar(50, 48, 50, angle + dice(-5, 5)), polar(50, 48, gap, angle)
            )
            c.fill(taper(trunk, width, 0.3), p.tone(light))
            for k in range(5, 10):
                twig = polar(*trunk[k], dice(5, 11), angle + 180 + (55 if k % 2 else -55))
                c.fill(taper((trunk[k], twig), width / 9), p.tone(light))
                c.disc(*twig, dice(0.7, 1.8), p.tone(light + 0.1))
    c.motif(c.hero, 50, 48, 36, p.light)
    for u, v in c.scattered(4, 30, lambda at: 36 < distance(at, (50, 50)) < 50):
        c.motif(c.echo, u, v, dice(13, 20), p.tone(0.3), dice(-40, 40), p.light)


def city(c: Canvas) -> None:
    """An apparition over the roofs."""
    p, dice, x = c.palette, c.dice, (62, 38, 50)[c.take]
    sky = c.sky(85)
    for foot in (18, 80):
        c.fill(((foot, 95), (x - 20 + (x - foot) * 0.4, -2), (x + 20 + (x - foot) * 0.4, -2)), p.light, 0.2)
    c.motif(c.hero, x, 29, 46, sky, dice(-14, 14))
    for layer, light in enumerate((0.44, 0.24, 0.03)):
        u = dice(-6, 0)
        while u < 100:
            width = dice(8, 13) + layer * 2
            top = 54 + layer * 14 + dice(-8, 8) - abs(u + 5 - x) * 0.22
            roofs = (
                (),
                ((u + width / 2, top - dice(5, 12)),),
                oval(u + width / 2, top, width / 2, 0, 180, 360),
            )
            c.fill(((u, 101), (u, top), *dice.pick(roofs), (u + width, top), (u + width, 101)), p.tone(light))
            for row in range(6 if layer else 0):
                for column in range(int(width / 3.4)):
                    if dice.odds(0.4):
                        window = box(u + 1.4 + column * 3.2, top + 3 + row * 4.4, 1.5, 2.4)
                        c.fill(window, dice.pick((p.light, p.hot, p.tone(0.7))))
            u += width + dice(0, 1.5)
    u = 100 - x if c.take < 2 else 76
    c.fill((*oval(u, 80, 11, 11, 180, 360), (u + 11, 101), (u - 11, 101)), p.dark)
    c.fill((*oval(u, 80, 9, 9, 180, 360), (u + 9, 93), (u - 9, 93)), p.light)
    c.motif(c.echo, u, 83, 15, p.light)


def depths(c: Canvas) -> None:
    """What lies under the surface is far greater than what floats on it."""
    p, dice, x = c.palette, c.dice, (46, 56, 50)[c.take]
    c.wash(p.tone(0.8), p.light, 0, 24, 10)
    c.motif(c.echo, 100 - x + dice(-20, 20), 14, 19, p.light, dice(-10, 10))
    with c.inside(land(lambda u: 23 + 1.1 * sine(u * 24), 90)):
        c.wash(p.tone(0.52), p.dark, 20)
        for u in spread(10, 90, 5):
            c.fill(((u - 2, 20), (u + 3, 20), (u * 1.5 - 8, 100), (u * 1.5 - 26, 100)), p.light, 0.07)
    c.motif(c.hero, x, 63, 54, p.tone(0.22), (18, -160, -20)[c.take])
    for _weed in range(15):
        u, height, phase = dice.pick((dice(0, 22), dice(78, 100))), dice(18, 52), dice(0, 360)
        stem = tuple((u + 2.6 * sine(t * height * 14 + phase), 102 - t * height) for t in spread(0, 1, 22))
        c.fill(taper(stem, 3.4), dice.pick((p.tone(0.45), p.tone(0.62), p.cool)), 0.85)
    for _bubble in range(24):
        c.ring(x + dice(-32, 32), dice(27, 62), dice(0.4, 1.7), p.light, 0.25, 0.7)


def cave(c: Canvas) -> None:
    """A treasure at the end of a tunnel."""
    p, dice = c.palette, c.dice
    x, y = ((56, 44), (42, 46), (50, 42))[c.take]
    c.flat(p.dark)
    for n, radius in enumerate(spread(62, 23, 8)):
        wall = blob(dice, 50 + (x - 50) * n / 7, 50 + (y - 50) * n / 7, radius, 0.13)
        if c.take == 1:
            wall = tuple(between(at, (x, y), dice(0, 0.14) * (k % 2)) for k, at in enumerate(wall))
        c.fill(placed(wall, 0, -1.2), p.dark, 0.3)
        c.fill(wall, p.tone(0.12 + n * 0.125))
        if c.take == 2:
            for at in wall[::2]:
                c.disc(*between(at, (x, y), 0.05), 0.55, p.light, 0.55)
    c.motif(c.hero, x, y, 33, p.light)
    for u in spread(2, 98, 12) if c.take == 0 else ():
        c.fill(((u - 5, -1), (u + dice(-1, 1), dice(6, 16) + abs(u - 50) / 4), (u + 5, -1)), p.dark)
    for u, v in c.scattered(5, 19, lambda at: 40 < distance(at, (x, y)) < 52 and at[1] < 82):
        c.stamp(c.echo, u, v, 13, p.against(p.tone(0.3)), p.tone(0.3), dice(-25, 25))
    _ridge(c, 92, 2, 60, p.dark)
    c.figure(x - 12, 93, 22, p.dark)


def stairs(c: Canvas) -> None:
    """A long climb."""
    p, dice = c.palette, c.dice
    sky = c.sky()
    x = (72, 50, 30)[c.take]
    c.glow(x, 22, 40, p.light, 0.13)
    for u, v in c.scattered(4, 22, lambda at: abs(at[0] - x) > 27 and at[1] < 55):
        c.motif(c.echo, u, v, dice(12, 18), sky, dice(-25, 25), p.opposite(sky))
    steps = []
    for t in spread(0, 1, 15):
        u = (x - 60 * t, x, x + 42 * sine(t * 200) * t + 20 * t)[c.take]
        steps.append(
            (u, 40 + 60 * (t * 0.6 + t * t * 0.4), (9 + t * 9, 9 + t * 42, 8 + t * 16)[c.take], 1.4 + t * 2.2)
        )
    for u, v, half, rise in steps:
        if c.take == 0:
            c.fill(box(u - half, v, half * 2, 70), p.tone(0.26 - (v - 40) / 260))
        c.fill(
            ((u - half + 2, v), (u + half - 2, v), (u + half, v + rise * 0.7), (u - half, v + rise * 0.7)),
            p.tone(0.9 if p.night else 0.55),
        )
        c.fill(box(u - half, v + rise * 0.7, half * 2, rise), p.tone(0.45 if p.night else 0.15))
    c.motif(c.hero, x, 22, 35, p.tone(0.45 if p.night else 0.9))
    c.figure(steps[10][0], steps[10][1] + 1, 19, p.against(p.tone(0.4), 15))


def chasm(c: Canvas) -> None:
    """Two things kept apart, and a rope between them."""
    p, dice = c.palette, c.dice
    sky = c.sky()
    c.disc(50, (58, 34, 70)[c.take], 25, p.light if p.night else p.cool, 0.9)
    for n in range(3):
        _ridge(c, 76 + n * 8, 4, 40, p.tone(0.62 - n * 0.12))
    tops = ((48, 60), (64, 42), (52, 52))[c.take]
    for edge, way, top in ((-1, 1, tops[0]), (101, -1, tops[1])):
        face = tuple(
            (edge + way * (35 - t * 17 + dice(-3, 3) * (t > 0)), top + t * (102 - top))
            for t in spread(0, 1, 10)
        )
        cliff = ((edge, top - 1), *face, (edge, 102))
        with c.inside(cliff):
            c.flat(p.dark)
            for n in range(9):
                v = top + 3 + n * 6
                c.line(
                    ((edge, v + dice(-2, 2)), (edge + way * 40, v + 5)),
                    p.tone(0.34 - n * 0.03),
                    dice(0.5, 2.6),
                )
    rope = curve((33, tops[0]), (50, max(tops) + 6), (67, tops[1]))
    if c.take == 2:
        c.line(curve(rope[0], (38, 58), (37, 76)), p.dark, 0.6)
        c.line(curve(rope[-1], (62, 56), (63, 68)), p.dark, 0.6)
    else:
        c.line(rope, p.dark, 0.6)
        c.figure(*rope[5], 15, p.dark)
    c.motif(c.hero, 19, tops[0] - 16, 33, sky)
    c.motif(c.echo, 83, tops[1] - 13, 26, sky, body=p.opposite(sky))


def peaks(c: Canvas) -> None:
    """A summit under curtains of light."""
    p, dice, x = c.palette, c.dice, (50, 66, 36)[c.take]
    sky = c.sky(90)
    for colour in (p.cool, p.hot, p.light):
        wave, y = swell(dice, 10, 110), dice(22, 46)
        for u in spread(0, 100, 56):
            c.line(((u, y + wave(u)), (u + 2, y + wave(u) - dice(7, 22))), colour, 1.2, 0.28)
    c.motif(c.hero, x, 25, 39, sky)
    for u, top, light in (
        (x - 38, 58, 0.5),
        (x + 36, 54, 0.5),
        (x, 44, 0.34),
        (x - 52, 70, 0.22),
        (x + 48, 72, 0.22),
    ):
        crease = tuple((u + dice(-4, 4) * (n > 0) + n, top + n * 11) for n in range(7))
        mountain = ((u, top), (u + 21, top + 27), (u + 52, top + 62), (u - 52, top + 62), (u - 17, top + 24))
        with c.inside(mountain):
            c.flat(p.tone(light + 0.12))
            snow = tuple((u - 18 + n * 4.5, top + 10 + n % 2 * dice(3, 8)) for n in range(9))
            c.fill(((u, top - 20), *snow), p.light)
            c.fill((*crease, (u + 70, top + 70), (u + 30, top)), p.dark, 0.45)
    ridge = _ridge(c, 94, 2, 70, p.dark)
    for n, spot in enumerate((12, 21, 29) if x >= 50 else (39, 30, 22)):
        c.motif(c.echo, ridge[spot][0], ridge[spot][1] - 8 + n * 1.5, 18 - n * 3.5, p.tone(0.2))


def road(c: Canvas) -> None:
    """A procession winds towards the horizon."""
    p, dice, x, horizon = c.palette, c.dice, (62, 36, 52)[c.take], 42
    sky = c.sky(horizon)
    for angle in spread(185, 345, 9):
        c.fill(
            ((x, horizon), polar(x, horizon, 120, angle), polar(x, horizon, 120, angle + 9)), p.light, 0.16
        )
    c.motif(c.hero, x, 23, 38, sky)
    for n in range(6):
        colour = mix(p.tone(0.52 - n * 0.09), p.cool, n % 2 * 0.25)
        _ridge(c, horizon + 1 + n * (4 + n * 1.2), 1 + n * 0.8, 90, colour, 3)
    way = 1 if x > 50 else -1
    spine = [
        (
            x + way * (4 + 24 * t) * sine(t * (520, 760, 170)[c.take]) * min(1, t * 5) - way * 12 * t,
            horizon + 62 * (0.35 * t + 0.65 * t * t),
            0.6 + 19 * t * t,
        )
        for t in spread(0, 1, 60)
    ]
    c.fill((*((u - w, v) for u, v, w in spine), *((u + w, v) for u, v, w in reversed(spine))), p.tone(0.93))
    for n in (14, 23, 32, 41, 53):
        u, v, _width = spine[n]
        size = 3 + n * n / 130
        c.shade(u, v, size)
        c.motif(c.echo, u, v - size / 2, size, p.tone(0.8), dice(-6, 6))


def orbits(c: Canvas) -> None:
    """The hero is the sun of a small universe."""
    p, dice, tilt = c.palette, c.dice, 18 if c.take else -24
    c.wash(p.dark, p.tone(0.2))
    for t in spread(0, 100, 14):
        c.fill(
            blob(dice, t, 50 + (t - 50) * (0.8 if tilt < 0 else -0.8) + dice(-9, 9), dice(9, 20)),
            dice.pick((p.tone(0.5), p.cool)),
            0.1,
        )
    c.stars(110)
    if c.take == 2:
        c.glow(88, 128, 92, p.tone(0.7), 0.1)
        with c.inside(oval(88, 128, 66)):
            c.flat(p.light)
            for n in range(9):
                _ridge(c, 66 + n * 4, 3, 45, dice.pick((p.hot, p.tone(0.55), p.tone(0.8), p.light)))
            c.disc(112, 146, 70, p.dark, 0.45)
        c.line(curve((74, 66), (80, 30), (40, 80), (40, 40), steps=24), p.light, 0.4)
        c.figure(74, 65, 14, p.light)
        c.motif(c.hero, 34, 36, 46, p.tone(0.1), -28)
        c.motif(c.echo, 80, 18, 21, p.dark, 20, p.light)
        return
    c.glow(50, 50, 32, p.tone(0.7), 0.09)
    rings = [placed(oval(0, 0, radius, radius * 0.5), 50, 50, 1, tilt) for radius in (30, 42, 54, 68)]
    for ring in rings:
        c.line(ring, p.tone(0.8), 0.35, 0.8)
    c.motif(c.hero, 50, 50, 39, p.tone(0.25), tilt / 2)
    for ring, spot, colour in zip(
        rings, (4, 34, 50, 18), (p.light, p.cool, p.tone(0.6), p.tone(0.8)), strict=True
    ):
        (u, v), radius = ring[spot], dice(3, 6.5)
        with c.inside(oval(u, v, radius)):
            c.flat(colour)
            c.disc(*between((50, 50), (u, v), 1.13), radius * 1.1, p.dark, 0.45)
    u, v = (18, 17) if tilt < 0 else (82, 17)
    c.fill(taper(curve((u, v), (50, 4), (100 - u, 8)), 7), p.light, 0.3)
    c.motif(c.echo, u, v, 19, p.dark, tilt, p.light)


def garden(c: Canvas) -> None:
    """One thing is buried, and another grows from it."""
    p, dice, soil = c.palette, c.dice, (60, 56, 64)[c.take]
    sky = c.sky(soil)
    green = p.tone(0.8 if p.night else 0.25)
    for n, u in enumerate(spread(13, 87, (5, 3, 4)[c.take])):
        size = (17, 27, 21)[c.take]
        top = size / 2 + 4 + dice(0, 6) + (n + c.take + 1) % 2 * 14
        stem = curve((50 + (u - 50) * 0.5, soil + 3), (u + dice(-9, 9), soil - 16), (u, top))
        c.line(stem, green, 0.9)
        for k in (2, 3, 4, 5):
            c.fill(
                placed(path("M0,0 Q5,-5 0,-11 Q-4,-5 0,0"), *stem[k], dice(0.6, 1), 60 if k % 2 else -60),
                green,
            )
        c.motif(c.echo, u, top, size, sky, dice(-15, 15), p.against(sky) if n % 2 else p.opposite(sky))
    for n in range(4):
        _ridge(c, soil + n * 10, 1.5 + n / 2, 70, p.tone(0.24 - n * 0.07))
    for u in spread(28, 72, 9):
        root = curve(
            (u, soil + 1),
            (u + dice(-8, 8), soil + 12),
            (u * 2.4 - 70, soil + 10),
            (u * 2.2 - 60 + dice(-8, 8), dice(84, 102)),
        )
        c.fill(taper(root, 1.3), p.tone(0.7), 0.8)
    c.glow(50, soil / 2 + 51, 25, p.tone(0.6), 0.14)
    c.motif(c.hero, 50, soil / 2 + 51, 31, p.tone(0.25), dice(-30, 30))


def shadow(c: Canvas) -> None:
    """A small thing casts the shadow of something else."""
    p, way = c.palette, -1 if c.take == 1 else 1
    c.flat(p.tone(0.1))
    for u in spread(0, 100, 15):
        c.line(((u, 0), (u, 80)), p.tone(0.17), 2.4)
    x, lamp = 50 + way * 9, (50 - way * 44, 93)
    c.fill(box(0, 78, 100, 23), p.dark)
    lit = p.tone(0.86)
    c.fill((lamp, (x - way * 34, 24), (x + way * 34, 76), (x + way * 20, 96)), lit, 0.3)
    c.glow(x, 40, 46, lit, 0.08)
    if c.take == 2:
        c.fill(((x - 34, 8), (x + 34, 0), (x + 36, 78), (x - 30, 78)), lit)
    else:
        c.disc(x, 40, 36, lit)
    c.stamp(c.hero, x, 40, 56, p.tone(0.1), lit, way * 9)
    c.shade(50 - way * 14, 92, 26, 0.6)
    c.motif(c.echo, 50 - way * 18, 80, 24, p.tone(0.25))
    c.glow(*lamp, 9, p.light, 0.12)
    c.sparkle(*lamp, 5, p.light)


def portal(c: Canvas) -> None:
    """Another world shows through a hole in the shape of a motif."""
    p, dice = c.palette, c.dice
    wall = p.tone(0.9) if p.night else p.tone(0.12)
    c.flat(wall)
    keyhole = (*oval(50, 33, 26, 26, 122, 418), (74, 94), (26, 94))
    window = (*oval(50, 36, 29, 29, 180, 360), (79, 88), (21, 88))
    opening = (keyhole, placed(MOTIFS["drop"].body, 50, 48, 0.96), window)[c.take]
    for scale in spread(1.08, 2.3, 14):
        c.line(
            tuple(between((50, 52), at, scale) for at in (*opening, opening[0])),
            mix(wall, p.tone(0.5), 0.55),
            1.5 / scale / scale,
        )
    with c.inside(opening):
        sky = c.sky(75)
        y = (33, 50, 36)[c.take]
        c.glow(50, y, 26, p.light, 0.1)
        c.motif(c.hero, 50, y, 34, sky)
        for n in range(4):
            _ridge(c, 70 + n * 6, 3, 50, mix(p.tone(0.6 - n * 0.12), p.hot, 0.2), 2)
    c.line((*opening, opening[0]), p.against(wall), 1.2)
    for n, (u, v) in enumerate(curve((58, 78), (84, 84), (88, 16), steps=4)):
        c.motif(c.echo, u, v, 8 + n * 2.4, wall, dice(-25, 25))
    c.figure(14, 97, 26, p.opposite(wall))
