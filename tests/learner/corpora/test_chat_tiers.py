import pytest

from grammar.errors import BlickError


@pytest.mark.parametrize(
    ("line", "mor", "expected"),
    [
        ("that's my cup .", "pro:dem|that~v:cop|be&3S pro:poss:det|my n|cup .", "PRON AUX DET NOUN PUNCT"),
        ("don't go !", "aux|do-Fin-Imp-S~part|not verb|go-Inf-S !", "AUX PART VERB PUNCT"),
        ("gonna eat ?", "part|go-PROG~inf|to v|eat?", "VERB VERB PUNCT"),
        ("a dormir .", "aprep|a=to inf|dormi-INF=sleep\n\t.", "ADP VERB PUNCT"),
        ("yes , Eve .", "co|yes n:prop|Eve .", "INTJ PUNCT PROPN PUNCT"),
        ("xxx , yes , Eve .", "unk|xxx cm|cm co|yes lp|cm n:prop|Eve .", "INTJ PUNCT PROPN PUNCT"),
        ("you 0v ice+cream ?", "pro|you 0v|v n|+n|ice+n|cream ?", "PRON NOUN PUNCT"),
        ("a [/] Jo's unhappy", "n:prop|Jo-POSS un#adj|happy", "PROPN X ADJ"),
        ("c'est", "pro:dem|ce$v:aux|être&PRES", "AUX"),
    ],
)
def test_mor_gives_a_tag_to_each_token(transcript, read, line, mor, expected):
    (sentence,) = read(transcript(f"*MOT:\t{line}\n%mor:\t{mor}"))
    assert sentence.tags == tuple(expected.split())


def test_a_misaligned_line_loses_only_its_own_gold(transcript, read, caplog):
    path = transcript(
        "*MOT:\ta red ball .\n%mor:\tn|ball .\n%gra:\t1|0|ROOT 2|1|PUNCT\n"
        "*MOT:\tlook .\n%mor:\tv|look .\n%gra:\t1|0|ROOT\n"
        "*MOT:\tgo .\n%mor:\tv|go .\n%gra:\t1|0|ROOT 2|1|PUNCT"
    )
    sentences = read(path)
    assert [sentence.utterance.text for sentence in sentences] == ["a red ball .", "look .", "go ."]
    assert [sentence.tags for sentence in sentences] == [None, ("VERB", "PUNCT"), ("VERB", "PUNCT")]
    assert [bool(sentence.tree) for sentence in sentences] == [False, False, True]
    assert f"2 in {path}" in caplog.text


def test_unmapped_tags_are_reported_until_they_are_mapped(transcript, save, read, caplog):
    path = transcript("*MOT:\tzap zap\n%mor:\tideo|zap ideo|zap")
    assert read(path, tag_map=save("tags.txt", "# mine\nadv : IDEO, adv\n"))[0].tags == ("ADV", "ADV")
    assert read(path, gold=False)[0].tags is None
    assert not caplog.text
    assert read(path)[0].tags == ("X", "X")
    assert "ideo (2)" in caplog.text


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("NOUN: n\nNOUNS: v", ":2: NOUNS is not a UPOS tag. Did you mean NOUN"),
        ("NOUN: n\nVERB: n", ":2: n is already under NOUN, on line 1"),
        ("NOUN n", ":1: write a label, a colon"),
        ("# nothing", "no entries"),
    ],
)
def test_mistakes_in_a_tag_map(transcript, save, read, table, message):
    with pytest.raises(BlickError, match=message):
        read(transcript("*MOT:\tyes ."), tag_map=save("tags.txt", table))


def test_lemmas_lose_inflections_and_keep_derivations(transcript, read):
    mor = "0v|v un#v|do&PAST n|+n|tape+v|record&dv-AGT-PL n|band–aid-PL n|perro-MASC=dog"
    gra = " ".join(f"{number}|0|ROOT" for number in range(1, 6))
    (sentence,) = read(transcript(f"*MOT:\tundid tape+recorders band-aids perro\n%mor:\t{mor}\n%gra:\t{gra}"))
    assert [word.lemma for word in sentence.tree] == ["_", "undo", "tape_record-agt", "band-aid", "perro"]


@pytest.mark.parametrize(
    ("line", "mor", "expected"),
    [
        ("has comido", "v|habe-2S&PRES=have part|come-PPART&MASC=eat", "AUX VERB"),
        ("ha metido", "co|ha adj|metido-MASC=lodged", "AUX VERB"),
        ("has hecho", "v|habe-2S&PRES=have n|hecho&masc=action", "AUX VERB"),
        ("está jugando", "v|esta-3S&PRES=be v|juga-PROG=play", "AUX VERB"),
        ("es morado", "v|se-3S&PRES=be adj|morado-MASC=purple", "AUX ADJ"),
        ("hay helado", "v|habe-3S&PRES&SPEC=have n|helado&masc=ice_cream", "VERB NOUN"),
        ("se her", "v|se&IMP=see adv|her=here", "VERB ADV"),
    ],
)
def test_spanish_auxiliaries_and_participles(transcript, read, line, mor, expected):
    (sentence,) = read(transcript(f"*MOT:\t{line}\n%mor:\t{mor}"))
    assert sentence.tags == tuple(expected.split())
