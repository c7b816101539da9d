"""Stand-ins for nmcli, systemctl and vcgencmd, which answer as those programs do."""

from companion.box.commands import Done
from companion.box.wifi import HOTSPOT

HOTSPOT_NAME, HOTSPOT_PASSWORD = "Table Companion K7Q", "abcd-ef23-ghjk"
_SHORT = {
    "con-name": "connection.id",
    "802-11-wireless.ssid": "wifi.ssid",
    "802-11-wireless-security.psk": "wifi-sec.psk",
}


class System:
    """`air` maps each network in range to its password."""

    def __init__(self, air=None):
        self.air = air or {}
        self.profiles = {HOTSPOT: {"wifi.ssid": HOTSPOT_NAME, "wifi-sec.psk": HOTSPOT_PASSWORD}}
        self.active = HOTSPOT
        self.radio = "disconnected"  # its state when nothing is active, or None if there is no radio
        self.running = True
        self.throttled = "0x0"
        self.security = {}  # of a network in range, where it is not WPA2 or open
        self.firmware, self.has_wpa3 = "minimal", True
        self.calls = []

    def __call__(self, command, timeout):
        self.calls.append(list(command))
        if command[0] == "vcgencmd":
            return Done(0, f"throttled={self.throttled}\n") if self.throttled else Done(127)
        if command[0] == "update-alternatives":
            return Done(0, f"Status: manual\nValue: /lib/firmware/cyfmac43455-sdio-{self.firmware}.bin\n")
        if command[0] == "iw":
            sae = "\tDevice supports SAE with AUTHENTICATE command\n" * self.has_wpa3
            return Done(
                0, {"phy": sae, "reg": "global\ncountry FR: DFS-ETSI", "dev": "\tchannel 6 (2437"}[command[1]]
            )
        if command[0] == "systemctl":
            return Done(0) if self.running else Done(1, error="Access denied")
        if not self.running:
            return Done(8, error="Error: NetworkManager is not running.")
        words, options = list(command[1:]), {}
        while words[0].startswith("--"):
            option = words.pop(0)
            options[option] = option == "--show-secrets" or words.pop(0)
        assert options["--escape"] == "no"
        return self._device(words[1:]) if words[0] == "device" else self._connection(words[1:], options)

    def _device(self, words):
        if words == ["status"]:
            state = "connected" if self.active else self.radio
            wifi = f"wifi:{state}:wlan0:{self.active or ''}\n" if state else ""
            return Done(
                0, f"{wifi}loopback:connected (externally):lo:lo\nwifi-p2p:disconnected:p2p-dev-wlan0:\n"
            )
        if words == ["show", "wlan0"]:
            return Done(0, "10.42.0.1/24\n" if self.active == HOTSPOT else "192.168.1.23/24\n")
        assert words == ["wifi", "list", "--rescan", "yes"]
        air = {HOTSPOT_NAME: HOTSPOT_PASSWORD} if self.active == HOTSPOT else self.air
        kinds = {name: self.security.get(name, "WPA2" if air[name] else "") for name in air}
        return Done(0, "".join(f"{kind}:{name}\n" for name, kind in kinds.items()))

    def _connection(self, words, options):
        if words[0] == "add":
            profile = self._properties(words[1:])
            self.profiles[profile["connection.id"]] = profile
            return Done(0)
        verb, _id, name, *rest = words
        if (profile := self.profiles.get(name)) is None:
            return Done(10, error=f"Error: {name} - no such connection profile.")
        if verb == "show":
            fields = [_SHORT[field] for field in options["--get-values"].split(",")]
            assert "wifi-sec.psk" not in fields or "--show-secrets" in options
            return Done(0, "".join(f"{profile[field]}\n" for field in fields))
        if verb == "up":
            return self._up(name, profile)
        if verb == "modify":
            profile |= self._properties(rest)
            self.profiles[profile["connection.id"]] = self.profiles.pop(name)
        elif verb == "delete":
            del self.profiles[name]
        if self.active == name:
            self.active = profile["connection.id"] if verb == "modify" else None
        return Done(0)

    def _up(self, name, profile):
        self.active = None
        fits = (self.security.get(profile["wifi.ssid"]) == "WPA3") == (
            profile.get("wifi-sec.key-mgmt") == "sae"
        )
        if name != HOTSPOT and not (profile["wifi.ssid"] in self.air and fits):
            return Done(4, error="Error: Connection activation failed: The Wi-Fi network could not be found")
        if name != HOTSPOT and self.air[profile["wifi.ssid"]] != profile.get("wifi-sec.psk", ""):
            return Done(
                4, error="Error: Connection activation failed: Secrets were required, but not provided"
            )
        self.active = name
        return Done(0)

    @staticmethod
    def _properties(words):
        return {_SHORT.get(key, key): value for key, value in zip(words[::2], words[1::2], strict=True)}
