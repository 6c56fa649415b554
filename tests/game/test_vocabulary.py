from treebuilder import word_lists
from treebuilder.game.vocabulary import familiar, inflected, offensive, sizes


def test_the_vocabulary_holds_only_playable_words():
    assert {*sizes(), *offensive()} <= set(word_lists("nyt").guesses)


def test_familiar_words_are_everyday_and_give_no_offence():
    assert {"house", "douse", "cakes", "odour", "color"} <= familiar()
    assert not {"mpret", "mirkn", "krubi", "salet", "tarse", "sades", "piing"} & familiar()
    assert not familiar() & offensive()
    assert max(sizes()[word] for word in familiar()) == 50


def test_a_word_with_an_innocent_main_sense_is_not_offensive():
    assert {"fucks", "sluts", "whore"} <= offensive()
    answers = {*word_lists("nyt").answers, *word_lists("original").answers}
    assert offensive() & answers == {"boner", "gypsy"}


def test_an_ending_alone_does_not_make_a_word_inflected():
    assert {"cakes", "baked", "tries", "elves", "boxes"} <= inflected()
    assert not {"speed", "atlas", "chess", "focus", "shred"} & inflected()
