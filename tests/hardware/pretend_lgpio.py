"""A stand-in for the lgpio module, under gpiozero's real back end. The real one needs a kernel's chips."""

from types import SimpleNamespace

SOC = (
    "gpio-brcmstb@107d508500",
    "gpio-brcmstb@107d508520",
    "gpio-brcmstb@107d517c00",
    "gpio-brcmstb@107d517c20",
)
PI_5, PI_4, PI_3 = 0xD04170, 0xC03114, 0xA020D3
# Each machine's revision code, its chips' labels by number, and the header's chip.
MACHINES = {
    "a Pi 5 before 6.6.45": (PI_5, {**dict(enumerate(SOC)), 4: "pinctrl-rp1"}, 4),
    "a Pi 5 from 6.6.45": (PI_5, {0: "pinctrl-rp1", **dict(enumerate(SOC, 10))}, 0),
    "the same, with Pi OS's link": (
        PI_5,
        {0: "pinctrl-rp1", 4: "pinctrl-rp1", **dict(enumerate(SOC, 10))},
        0,
    ),
    "a Pi 5 from 6.12.96": (PI_5, {**dict(enumerate(SOC, 11)), 15: "pinctrl-rp1"}, 15),
    "the same, with the header first": (PI_5, {11: "pinctrl-rp1", **dict(enumerate(SOC, 12))}, 11),
    "a Pi 4": (PI_4, {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
    "a Pi 3": (PI_3, {0: "pinctrl-bcm2835", 1: "brcmvirt-gpio", 2: "raspberrypi-exp-gpio"}, 0),
}


class Lgpio:
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    __spec__ = None

    class error(Exception):
        pass

    def __init__(self, labels):
        self.labels = labels
        self.users = {}  # of the lines that others hold, by pin
        self.chips = {}  # by open handle
        self.claims = {}  # the handle and whether it is an output, by chip and pin
        self.pulls = {}  # by chip and pin. A pull outlasts its claim.
        self._callbacks = {}

    def gpiochip_open(self, number):
        if number not in self.labels:
            raise self.error("can not open gpiochip")
        handle = max(self.chips, default=-1) + 1
        self.chips[handle] = number
        return handle

    def gpiochip_close(self, handle):
        del self.chips[handle]
        self.claims = {line: claim for line, claim in self.claims.items() if claim[0] != handle}

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{self.chips[handle]}", self.labels[self.chips[handle]]]

    def gpio_get_line_info(self, handle, pin):
        user = self.users.get(pin, "lg" * ((self.chips[handle], pin) in self.claims))
        return [0, pin, int(bool(user)), f"GPIO{pin}", user]

    def gpio_claim_input(self, handle, pin, flags=0, *, is_output=False):
        if pin in self.users:
            raise self.error("GPIO busy")
        line = self.chips[handle], pin
        if self.claims.get(line) != (handle, is_output) and flags:
            self.pulls[line] = flags
        self.claims[line] = handle, is_output

    def gpio_claim_output(self, handle, pin):
        self.gpio_claim_input(handle, pin, is_output=True)

    def gpio_claim_alert(self, handle, pin, edges, flags):
        self.gpio_claim_input(handle, pin, flags)

    def gpio_free(self, handle, pin):
        del self.claims[self.chips[handle], pin]

    def gpio_get_mode(self, handle, pin):
        line = self.chips[handle], pin
        return 2 * self.claims[line][1] | self.pulls.get(line, 0)

    def gpio_read(self, handle, pin):
        return int(self.pulls[self.chips[handle], pin] == self.SET_PULL_UP)

    def gpio_write(self, handle, pin, level):
        assert self.claims[self.chips[handle], pin][1]

    def callback(self, handle, pin, edges, function):
        line = self.chips[handle], pin
        self._callbacks[line] = function
        return SimpleNamespace(cancel=lambda: self._callbacks.pop(line))

    def press(self, chip, pin):
        for level in (0, 1):
            self._callbacks[chip, pin](chip, pin, level, 0)
