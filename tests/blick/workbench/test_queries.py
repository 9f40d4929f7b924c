"""Analysing, asking why, and looking into the grammar."""

import io

import pytest

import blick


def test_constructions_stand_over_their_words(bench):
    assert bench.ask("um you throw the ball").splitlines()[:4] == [
        "     ╭─── THROW-TRANSITIVE ────╮",
        "               ╭ OBJECT-PHRASE ╮",
        "     YOU THROW            BALL",
        "[um] you throw   the      ball",
    ]


def test_a_narrow_screen_gets_the_tree(bench):
    bench.screen.width = 24
    assert "├── who: YOU" in bench.ask("you throw the ball")


def test_wide_letters_take_two_cells(bench, folder):
    (folder / "wide.cxg").write_text('concept A\nword A "犬犬" means A\nword B "b" means A', encoding="utf-8")
    assert bench.ask("load wide.cxg\n犬犬 b").splitlines()[1:3] == [" A   B", "犬犬 b"]


def test_markup_and_escape_codes_are_inert(bench):
    bench.screen.width = 12
    printed = bench.ask('"[red]ball :smile: \x1b[2J"')
    assert "[red]ball" in printed and ":smile:" in printed and "\x1b" not in printed


def test_best_gives_the_reason_for_the_order(bench):
    printed = bench.ask("scene a = Ball; b = Ball\nthe ball\nbest 3")
    assert "tied with another meaning" in printed and "ties with it" in printed
    assert "costs 150 more (skipped +150)" in printed and 'skips "the"' in printed


def test_why_names_the_constraint(bench):
    bench.do("load features.cxg\nthe people sees the puppy")
    assert "AGREEMENT: subject.number is plural" in bench.ask("why")
    assert "AGREEMENT" in bench.ask("why not transitive")
    assert "It is complete" in bench.ask("the people see the puppy\nwhy")


def test_produce_says_a_meaning_or_what_it_cannot(bench):
    bench.do("load features.cxg\nthe people see the puppy\nproduce 9")
    bench.do('expect produced "The person sees the puppies"')
    bench.do('expect not produced "the people sees the puppy"')
    assert bench.passed == 2
    assert "cannot express" in bench.ask("produce (z / Zebra)") and bench.produced == []


def test_draw_writes_the_last_analysis(bench, folder):
    bench.do("you throw the ball\ndraw my ball.svg")
    assert (folder / "my ball.svg").read_text(encoding="utf-8").startswith(blick.draw(bench.analysis))


def test_show_gives_what_is_inherited(bench):
    printed = bench.ask("load caused-motion.cxg\nshow caused-location-change")
    assert "construction ActiveTransitive < ArgumentStructure  # inherited, caused-motion.cxg:" in printed
    assert "[TRANSITIVE] verb.valence <- transitive" in printed
    assert "frame Process  # inherited" in bench.ask("show Motion")
    assert "person, people" in bench.ask("load features.cxg\nshow PERSON")


@pytest.mark.parametrize(
    ("wanted", "names"),
    [
        ("puppies", ["PUPPY", "DEFINITE"]),
        ("the", ["DEFINITE"]),
        ("Transitive", ["SEE", "THINK", "PICK-UP", "TRANSITIVE"]),
        ('"ice cream"', ["ICE-CREAM", "DEFINITE"]),
    ],
)
def test_find_goes_by_word_frame_and_name(bench, wanted, names):
    bench.do("load features.cxg")
    assert [line.split()[0] for line in bench.ask(f"find {wanted}").splitlines()] == names


@pytest.mark.parametrize(
    "line",
    ["show you the ball", "find the ball", "save the ball", "why you throw", '"find ball"', "Show ball"],
)
def test_a_sentence_may_start_with_a_command_s_word(bench, folder, line):
    with (folder / "throwing.cxg").open("a") as file:
        file.write('\nword VERB "show" | "find" | "save" | "why" means Action')
    bench.do(line)
    assert bench.analysis.utterance.text == line.strip('"')


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("show THROW-TRANSITIV", "Did you mean THROW-TRANSITIVE"),
        ("show the ball", "put it in quotes"),
        ("expcet meaning (b / Ball)", "Did you mean expect"),
        ("why", "no sentence has been analysed"),
        ("load throwin.cxg", "Did you mean throwing.cxg"),
        ("labels ball", "there is no HMM"),
        ('teach "ball"', "nothing to learn from"),
        ("undo", "nothing to undo"),
        ("offer a Ball()\nchoose ball", "needs two scenes"),
        ("ball\nexpect not uses BAL", "Did you mean BALL"),
        ("ball " * 201, "the limit is 200"),
    ],
)
def test_a_mistake_names_its_cause(bench, line, cause):
    with pytest.raises(blick.BlickError, match=cause):
        bench.do(line)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (
            "meaning (t / Throw :thrower (h / Human) :throwee (b / Ball))",
            "meaning (t / Throw :throwee (b / Ball))",
        ),
        ("not meaning none", "meaning none"),
        ("not complete", "complete"),
        ("uses OBJECT-PHRASE", "uses BLOCK"),
        ("skipped don't", "skipped do"),
        ("not guessed ball", "guessed ball"),
        ("refers red", "refers red, other"),
        ("not label ball noun", "label ball noun"),
        ("not learned merge", "learned merge"),
    ],
)
def test_expectations_can_hold_and_can_fail(bench, true, false):
    bench.do("scene red = Ball(color: Red); other = Block\ndon't you throw the ball")
    bench.do(f"expect {true}\nexpect {false}")
    assert bench.passed == 1
    assert [failure.partition("\n")[0] for failure in bench.failures] == [f"expect {false}"]


def test_a_tie_picks_no_scene(bench):
    bench.do("offer a Ball(color: Red)\noffer b Ball(color: Yellow)\nchoose the ball")
    assert bench.choice is None
    bench.do("choose the yellow ball")
    assert bench.choice == "b"


def test_a_scene_can_be_edited(bench):
    bench.do("scene box1 = Ball(color: Red); Block()\nscene add box2 = Ball(near: box1, count: 2)")
    assert bench.scene.bindings()["Ball", "near", "Ball"] == 1
    assert bench.ask("scene remove box1\nscene") == "Block();\nbox2 = Ball(count: 2)\n"
    assert "Did you mean Frisbee?" in bench.ask("scene add Frisby()")


@pytest.mark.parametrize(
    "scene",
    [
        '(w / want :who (b / boy :name "a # b; c") :what (g / go :who b :polarity - :mode any)) (x / `odd`)',
        "a = Ball(color: red(), next: a, other: a()); Ball(); `two words`(n: 'form')",
    ],
)
def test_a_scene_is_shown_as_it_can_be_typed(bench, scene):
    bench.do(f"scene {scene}\nscene edit\nscene none")
    bench.do(bench.draft)
    assert bench.scene.same_as(blick.read_scene(scene))


def test_the_diagram_shows_affixes_and_settled_features():
    blick.Workbench("turkish", output=(screen := io.StringIO())).do('hear "evlerde"')
    assert screen.getvalue().split()[:3] == ["EV+PLURAL+LOCATIVE", "ev-ler-de", "locative"]
