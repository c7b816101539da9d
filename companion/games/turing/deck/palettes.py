"""Eighteen palettes, three to a mood, and the mixing of colours."""

from dataclasses import dataclass


def _channels(colour: str) -> list[int]:
    return [int(colour[n : n + 2], 16) for n in (1, 3, 5)]


def mix(one: str, other: str, share: float) -> str:
    """`one`, with this share of `other` in it."""
    parts = round(min(1, max(0, share)) * 255)
    pairs = zip(_channels(one), _channels(other), strict=True)
    return "#" + "".join(f"{(a * (255 - parts) + b * parts) // 255:02x}" for a, b in pairs)


def lightness(colour: str) -> int:
    red, green, blue = _channels(colour)
    return (30 * red + 59 * green + 11 * blue) // 255


@dataclass(frozen=True)
class Palette:
    mood: str
    night: bool
    ramp: tuple[str, ...]  # from dark to light
    hot: str
    cool: str

    def tone(self, light: float) -> str:
        """From 0, the darkest, to 1."""
        place = min(0.9999, max(0, light)) * (len(self.ramp) - 1)
        return mix(self.ramp[int(place)], self.ramp[int(place) + 1], place % 1)

    def air(self, strength: float) -> str:
        """From 0, the background, to 1, its opposite."""
        return self.tone(strength if self.night else 1 - strength)

    @property
    def dark(self) -> str:
        return self.ramp[0]

    @property
    def light(self) -> str:
        return self.ramp[-1]

    @property
    def colours(self) -> tuple[str, ...]:
        return (self.hot, self.cool, *self.ramp)

    def against(self, ground: str, gap: int = 24) -> str:
        """The liveliest colour that stands out from `ground`."""
        for colour in (self.hot, self.cool):
            if abs(lightness(colour) - lightness(ground)) >= gap:
                return colour
        return self.opposite(ground)

    def opposite(self, ground: str) -> str:
        return self.dark if lightness(ground) > 52 else self.light


def _palette(mood: str, sky: str, colours: str) -> Palette:
    *ramp, hot, cool = (f"#{colour}" for colour in colours.split())
    return Palette(mood, sky == "night", tuple(ramp), hot, cool)


PALETTES = {
    "lagoon": _palette("calm", "day", "07344a 0f6b7a 35a9a4 a5dfcf f4f7e3 f2603f ffc857"),
    "meadow": _palette("calm", "day", "16352b 2f6b45 7fa650 cfdc8b fbf6d9 e2492f f6b93b"),
    "porcelain": _palette("calm", "day", "0d1f52 1f4a9e 6391d1 bdd4ec f9f7f0 e8a317 d9433b"),
    "carnival": _palette("joyful", "day", "2a1458 b0237c f4605a ffb54a fff3cf 0aa6a6 3d4fd1"),
    "lemon": _palette("joyful", "day", "1d2440 1c7c8c f0b41c ffdd45 fffbe0 ee3d48 2a62c9"),
    "playroom": _palette("joyful", "day", "17171f 1f4fb5 4fa3d9 f0dfba fbf4e2 e03524 f9c022"),
    "blossom": _palette("tender", "day", "47203f 9a4a70 e58a9b f9c9c0 fff3ea 23806f f7c55c"),
    "lavender": _palette("tender", "day", "2b2458 5f55a3 a596d6 e6c9e6 fff1e0 f0705a ffd37a"),
    "dune": _palette("tender", "day", "3d1f1c 94452b d98547 f0c68c fcf1d8 15707d c2302b"),
    "ember": _palette("fierce", "night", "16070c 5c0f1c c22a1c f7882a ffe9a8 ffc233 f4f0e0"),
    "poster": _palette("fierce", "day", "141213 4a1517 cf2420 e9b9a0 f5ead6 d8231d e9a820"),
    "sunset": _palette("fierce", "night", "1d0f3a 63206e cf3f6b ff9058 ffe7ad ffd447 45d0c4"),
    "midnight": _palette("sombre", "night", "060b22 12275a 2a5a99 7fb0d4 f1f2df ffc94d f0705f"),
    "ash": _palette("sombre", "day", "15171b 3f454d 7f878c c2c4c0 efede6 cc2a2a e3b23c"),
    "rain": _palette("sombre", "night", "10191f 263c47 4f7079 9bb3ae e6e8d8 f5a83c d96a55"),
    "absinthe": _palette("eerie", "night", "06130f 0f3b32 2b7d4f 9ccb4a f0f9b8 ff6f91 ffd84d"),
    "neon": _palette("eerie", "night", "0b0620 2a1266 6a2bc2 d066e0 fde6ff 35f0d0 ffe94a"),
    "abyss": _palette("eerie", "night", "03101a 073549 0b7482 4fd0bd e3fff2 ff7a59 ffd9a0"),
}
