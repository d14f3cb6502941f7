import pytest

from sdp.api.term_files import gather_terms, parse_terms
from sdp.model.errors import InputError

WANTED = [("Project Falcon", "P0", False), ("猎鹰计划", "P0", False), ("guarantee[ds]?", "P1", True)]
LISTS = [
    "Project Falcon\n猎鹰计划\n/guarantee[ds]?/",
    "# Never name these\n\n  Project Falcon,  # old\n“猎鹰计划”\nre: guarantee[ds]?\n",
    "1. Project Falcon\n2、猎鹰计划\n• P1: /guarantee[ds]?/\n",
    "Code names:\nProject Falcon (P0)\n猎鹰计划\n\nPatterns:\nguarantee[ds]?\n",
    "- Project Falcon\n- 猎鹰计划\n- pattern: guarantee[ds]?\n",
    "code_names: [Project Falcon]\nclients:\n  - 猎鹰计划\nrisky_wording:\n  - guarantee[ds]?\n",
    "version: 1\nterms:\n- term: Project Falcon\n  note: old\n- name: 猎鹰计划\n- regex: guarantee[ds]?\n",
    "P0: |\n  Project Falcon\n  猎鹰计划\npatterns: ['guarantee[ds]?']\n",
    "```yaml\nclients:\n\xa0 Project Falcon:\n    aliases: [猎鹰计划]\nregex:\xa0guarantee[ds]?\n```",
    '{"terms": ["Project Falcon", "猎鹰计划"], "patterns": ["guarantee[ds]?"]}',
]


def read(text, name="terms.yaml", codec="utf-8"):
    return [tuple(term.values()) for term in parse_terms(text.encode(codec), name)]


@pytest.mark.parametrize("text", LISTS)
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_list_reads_the_same_however_it_is_written_and_saved(text, codec):
    assert read(text.replace("\n", "\r\n"), "terms.txt", codec) == WANTED


@pytest.mark.parametrize(("text", "codec"), [("猎鹰计划", "gbk"), ("Müller", "cp1252")])
def test_a_list_whose_encoding_would_be_a_guess_is_refused(text, codec):
    with pytest.raises(InputError, match="not UTF-8"):
        read(text, "terms.txt", codec)


@pytest.mark.parametrize("text", [LISTS[0], *LISTS[4:]])
def test_a_file_named_as_yaml_reads_the_same(text):
    assert read(text) == WANTED


def test_what_yaml_would_take_for_a_switch_or_a_number_stays_text():
    assert [text for text, _, _ in read("- NO\n- 1.10\n- 007\n- Acme, Inc.\n- 'A, B'\n")] == [
        "NO",
        "1.10",
        "007",
        "Acme, Inc.",
        "A, B",
    ]


def test_a_class_can_be_given_for_one_term():
    text = "- {term: Kite, class: P1}\n- {pattern: 'X-\\d+', class: p0}\n- Hawk: P1\n- Owl: {class: P1}\n"
    assert read(text) == [
        ("Kite", "P1", False),
        (r"X-\d+", "P0", True),
        ("Hawk", "P1", False),
        ("Owl", "P1", False),
    ]


@pytest.mark.parametrize(
    ("name", "text", "line", "cause"),
    [
        ("t.txt", "Kite\nAcme, Globex\n", 2, "one term or several"),
        ("t.txt", "Kite\n猎鹰、海鸥\n", 2, "one term or several"),
        ("t.txt", "Kite\nAcme\told client\n", 2, "one term or several"),
        ("t.txt", "Kite\nguarantee.*\n", 2, "a pattern or plain text"),
        ("t.txt", "Kite\n/(/\n", 2, "regular expression"),
        ("t.txt", "Kite\nAcme (old client)\n", 2, "a remark"),
        ("t.yaml", "clients:\n  Acme: [ACM]\n", 2, "could be a term"),
        ("t.txt", "# nothing\n", None, "no term"),
        ("t.yaml", "clients:\n  Acme\n  Globex\n", 1, "joins these lines"),
        ("t.yaml", "- Kite\n- Acme: old client\n", 2, "could be a term"),
        ("t.yaml", "clients:\n  Acme:\n  Globex:\n", 2, "could be a term"),
        ("t.yaml", 'patterns:\n- "\\bsure\\b"\n', 2, "backspace"),
        ("t.yaml", "- term: Kite\n  class: P7\n", 2, "P0 or P1"),
        ("t.yaml", "clients: [Acme\n", 1, "not valid YAML"),
    ],
)
def test_a_line_that_could_be_misread_is_refused(name, text, line, cause):
    with pytest.raises(InputError, match=cause) as refused:
        read(text, name)
    assert (refused.value.source, refused.value.line) == (name, line)


@pytest.mark.parametrize("mark", [", ", ",", "/", " / ", "; ", "、", "／", "｜", " and ", " + ", ", Co-op "])
def test_what_could_be_a_list_is_refused_wherever_it_is_given_until_it_is_quoted(mark):
    text = f"Globex{mark}Initech"
    with pytest.raises(InputError, match="one term or several"):
        gather_terms([text], [], [])
    assert gather_terms([f'"{text}"'], [], [])[0]["text"] == text
    for form in ("{}", "- {}", "- term: {}", "clients: |\n  {}\n"):
        with pytest.raises(InputError, match="one term or several"):
            read(form.format(text))
        assert read(form.format(f'"{text}"')) == [(text, "P0", False)]


@pytest.mark.parametrize(
    "name", ["Acme, Inc.", "Acme Co., Ltd.", "A/S", "Nordic A/S", "Shop 24/7", "Ash & Elm"]
)
def test_a_real_name_needs_no_quotes(name):
    assert gather_terms([name], [], [])[0]["text"] == read(name)[0][0] == name
