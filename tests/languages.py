"""Small games in other scripts. Each word is given tile by tile, so no test has to split one."""

from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple


class Language(NamedTuple):
    """spelt: the words, with bars between any long tiles. same: what a tile counts as."""

    spelt: str
    fold: str | None = None
    same: tuple[tuple[str, str], ...] = ()

    @property
    def tiles(self):
        words = self.spelt.split()
        return [word.split("|") if "|" in word else list(word) for word in words]

    @property
    def words(self):
        return ["".join(tiles) for tiles in self.tiles]

    @property
    def twin(self):
        """The same game in plain letters: each word's twin."""
        letters = [[dict(self.same).get(tile, tile) for tile in tiles] for tiles in self.tiles]
        alphabet = sorted(set().union(*letters))
        plain = dict(zip(alphabet, ascii_lowercase + "àáâãäåæçèéêëìíîïðñòóôõö", strict=False))
        twins = ["".join(map(plain.get, word)) for word in letters]
        return dict(zip(self.words, twins, strict=True))

    def options(self):
        """Write the list in the working folder, and return the options that name it."""
        Path("own.txt").write_text("\n".join(self.words), encoding="utf-8")
        return "--answers own.txt" + (f" --fold {self.fold}" if self.fold else "")


LANGUAGES = {
    "turkish": Language(
        "kırık kiraz ılıca kilim kitap sınıf sinir çiçek ırmak bilgi kadın şehir yıkık kirli altın"
    ),
    "hebrew": Language(
        "שלום מלכה מלון חלום חלון עולם שמים ילדה כלים מילה לחמי שלטן מקום ספרי",
        "ם=מ,ן=נ",
        (("ם", "מ"), ("ן", "נ")),
    ),
    "arabic": Language("مدرسة مكتبة حديقة سيارة طائرة جامعة مدينة نافذة جزيرة سفينة"),
    "portuguese": Language(
        "limão pomar avião órgão maçãs praça força braço lápis fácil sabão irmão ações mamão troca",
        "accents",
        tuple(zip("ãáóõç", "aaooc", strict=True)),
    ),
    "tamil": Language(
        "வ|ண|க்|க|ம் பு|த்|த|க|ம் க|ட்|ட|ட|ம் ப|ட்|ட|ண|ம் ச|க்|க|ர|ம் ம|ண்|ட|ப|ம் தி|ரு|ம|ண|ம் "
        "ச|ந்|த|ன|ம் ம|ந்|தி|ர|ம்"
    ),
    "hindi": Language("क|म|ल कि|ता|ब ब|क|री म|छ|ली क|ल|म बा|द|ल ल|ड़|की क|हा|नी न|म|क"),
    "greek": Language("λογος σοφος νομος σωστο οσμες τοπος μεσος στομα", None, (("ς", "σ"),)),
    "german": Language("größe grüße süßes maßen masse gasse große fußen"),
    "catalan": Language("c|o|l·|l|e c|e|l·|l|a colla cella calla v|i|l·|l|a"),
    "korean": Language(
        "\u1100\u1161\u11bc\u1109\u1161\u11ab \u1109\u1161\u11ab\u1100\u1161\u11bc "
        "\u1100\u1161\u11ab\u110c\u1161\u11bc \u1109\u1165\u11ab\u1106\u116e\u11af "
        "\u1112\u1161\u11ab\u1100\u1173\u11af"
    ),
    "nerdle": Language("4*7=28 9+8=17 56/8=7 8+9=17 12-4=8 3*9=27 72/9=8 7+7=14 10-1=9"),
    "mathler": Language("109-41 2*30+8 9*9-13 8+2*30 60+9-1 70-4/2 4*16+4"),
    "primel": Language("10007 12347 23459 45677 56783 67891 78901 89017 90121"),
}
