"""Two people at the explorer: one with a phone, and one with a keyboard."""

from treebuilder.game.patterns import feedback
from treebuilder.game.words import display

NAMES = {"B": "grey", "Y": "yellow", "G": "green"}


def spoken(guess, pattern):
    return f"{display(guess)}: {', '.join(map(NAMES.get, pattern))}"


class Player:
    """Reads the page. A subclass has `choose(word)`, `colour(pattern)` and `submit()`."""

    def __init__(self, page):
        self.page = page

    def text(self, selector):
        return self.page.evaluate("s => document.querySelector(s).innerText", selector)

    def each(self, selector, detail="textContent"):
        script = "([s, detail]) => [...document.querySelectorAll(s)].map(one => one[detail])"
        return self.page.evaluate(script, [selector, detail])

    def labels(self, selector):
        return self.each(selector, "ariaLabel")

    @property
    def word(self):
        return self.text("#prompt").removeprefix("Play ").lower()

    @property
    def claim(self):
        return self.text("#claims .shown")

    @property
    def rows(self):
        return [label.partition(", ")[2] for label in self.labels(".played .tiles")]

    @property
    def draft(self):
        return self.labels(".draft .tiles")[0].partition(", ")[2]

    def words(self, list_id):
        """Open a whole list, and read it."""
        script = """id => {
            const focused = document.activeElement;
            document.querySelector(`#${id} .more button`)?.click();
            focused.focus();
        }"""
        self.page.evaluate(script, list_id)
        return [word.lower() for word in self.each(f"#{list_id} b")]

    def play(self, word, secret):
        """Play a word, and return the move."""
        if word != self.word:
            self.choose(word)
        self.colour(feedback(word, secret))
        self.submit()
        return word, feedback(word, secret)

    def open(self, *moves):
        """Follow a link to the position after these moves."""
        address = "-".join(f"{word}:{pattern}" for word, pattern in moves)
        script = """address => new Promise(done => {
            addEventListener("hashchange", done, { once: true });
            location.hash = address;
        })"""
        self.page.evaluate(script, address)


class Thumb(Player):
    DEVICE = (("viewport", {"width": 320, "height": 640}), ("has_touch", True), ("is_mobile", True))

    def place(self, selector):
        """Bring something into view, and return its middle on the screen."""
        script = """selector => {
            const one = document.querySelector(selector);
            one.scrollIntoView({ block: "nearest" });
            const box = one.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }"""
        return self.page.evaluate(script, selector)

    def tap(self, selector, times=1):
        place = self.place(selector)
        for _ in range(times):
            self.page.touchscreen.tap(*place)

    def tap_tile(self, row, place, times=1):
        self.tap(f"#rows li:nth-child({row}) .tile:nth-child({place})", times)

    def choose(self, word):
        self.tap("#other")
        self.page.keyboard.insert_text(word)
        self.page.keyboard.press("Enter")

    def colour(self, pattern):
        shown = "".join(name[-1] for name in self.each(".draft .tile", "className"))
        if shown == pattern:
            self.tap("#grey")
        for place, (old, new) in enumerate(zip(shown, pattern, strict=True), start=1):
            if taps := ("BYG".index(new) - "BYG".index(old)) % 3:
                self.tap(f".draft .tile:nth-child({place})", taps)

    def submit(self):
        self.tap("#next")


class Typist(Player):
    DEVICE = (("viewport", {"width": 1280, "height": 800}), ("color_scheme", "dark"))

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def choose(self, word):
        self.page.keyboard.type(f"w{word}\n")

    def colour(self, pattern):
        self.page.keyboard.type(pattern)

    def submit(self):
        self.press("Enter")
