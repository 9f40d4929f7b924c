from dataclasses import replace

import pytest

from grammar.model.utterance import Token
from grammar.text.inflections import Affixation, read_row
from grammar.text.letters import vowels_of
from grammar.text.spelling import Speller
from grammar.text.tokeniser import Tokeniser

KNOWN = {"Emma": "Emma", "cake": "cake", "walked": "walk", "jumped": "jump", "liked": "like", "cried": "cry"}


def concept(word, known_words, known_concepts=()):
    speller = Speller((written, meant, ()) for written, meant in known_words.items())
    return speller.concept(Tokeniser().tokenise(word).tokens[0], "", known_concepts)


@pytest.mark.parametrize(
    ("word", "expected"), [("gorped", "gorp"), ("fried", "fry"), ("Paula", "Paula"), ("blick", "blick")]
)
def test_a_spelling_changes_as_known_words_do(word, expected):
    assert concept(word, KNOWN) == expected


def test_a_known_concept_is_preferred():
    assert concept("smiled", KNOWN) == "smil"
    assert concept("smiled", KNOWN, {"smile"}) == "smile"


def test_case_follows_the_known_words():
    assert concept("blicks", {"balls": "Ball"}) == "Blick"
    assert concept("Paula", {"Emma": "emma"}) == "paula"


def test_a_name_keeps_its_capitals():
    assert concept("McCoy", KNOWN) == "McCoy"


def test_a_doubled_letter_is_undone_to_reach_a_known_concept():
    assert concept("jogged", KNOWN, {"jog"}) == "jog"
    assert concept("rolled", KNOWN, {"roll", "rol"}) == "roll"


@pytest.mark.parametrize("word", ["moops", "mooped", "mooping"])
def test_a_stem_inflects_as_those_with_its_last_letters_do(word):
    forms = "hoping:hope hoped:hope stopped:stop popping:pop looked:look cooking:cook tooted:toot runs:run"
    known = dict(each.split(":") for each in forms.split()) | {
        each: each for each in ("loop", "hoop", "scoop")
    }
    assert concept(word, known) == "moop"


def test_a_chain_of_endings_is_taken_off():
    known = {f"{stem}lerinden": stem for stem in ("kent", "gemi", "ülke")}
    assert concept("şehirlerinden", known) == "şehir"


def test_a_new_form_has_the_allomorph_that_like_stems_have():
    forms = "hoping:hope baking:bake liking:like looking:look cooking:cook walking:walk looks:look likes:like"
    endings = Speller((*each.split(":"), ["verb"]) for each in forms.split()).endings
    assert endings.productive() == {"verb -ing for -e": 3, "verb -ing": 3}
    listed = [read_row(row)[1] for row in (*endings.productive(), "verb -s")]
    assert set(endings.forms_of("poke", "verb", listed)) == {"poking", "pokes"}
    assert set(endings.forms_of("hook", "verb", listed)) == {"hooking", "hooks"}


def test_a_change_at_the_joint_is_learned_from_other_endings():
    def doubling(forms):
        forms += " hopped:hop stopped:stop patted:pat looked:look poured:pour melted:melt"
        forms += " looking:look pouring:pour melting:melt"
        endings = Speller((*each.split(":"), ["verb"]) for each in forms.split()).endings
        doubled, plain = (
            endings.chance(Affixation("ed", doubles=each), "zub", "verb") for each in (True, False)
        )
        return doubled / plain

    assert doubling("rubbing:rub sobbing:sob grabbing:grab") > 2 * doubling("")


def test_vowels_are_found_from_the_words():
    words = "кошка собака молоко рука нога книга окно мука утка сумка кино кот том нитка тина"
    assert vowels_of(words.split()) == set("аоуи")


def test_a_prefix_is_taken_off_once_several_stems_have_it():
    known = {f"wa{stem}": stem for stem in ("soma", "pika", "lala")}
    assert concept("wacheza", known | {"imba": "imba"}) == "cheza"
    assert concept("wacheza", {"wasoma": "soma", "imba": "imba"}) == "wacheza"


def test_a_word_s_other_forms_in_raw_speech_show_its_stem():
    forms = "walked:walk jumped:jump pulled:pull walks:walk jumps:jump likes:like liked:like baked:bake"
    forms += " walk:walk like:like move:move moved:move"
    speller = Speller((*each.split(":"), ()) for each in forms.split())
    heard = Token("leaked", "leaked", relatives=("leak", "leaks"))
    assert speller.concept(replace(heard, relatives=()), "", ()) == "leake"
    assert speller.concept(heard, "", ()) == "leak"
